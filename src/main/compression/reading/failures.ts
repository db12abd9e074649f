const PASSED = /^\W{0,12}(?:[✓✔√]|(?:ok|pass|PASS|PASSED)\b)|(?:\.\.\. ok| PASSED\b.{0,10})\s*$/;
const NONE = /\b(?:0|no) (?:errors?|fail\w*|warnings?)\b/gi;
const FAILURE_WORD =
  /(?<![\w/-])(?:errors?|err!|fail(?:s|ed|ures?|ing)?|fatal|panic(?:ked)?|exception|traceback|warn(?:ings?)?|critical|killed|abort(?:ed)?|segmentation fault|denied|refused|timed out|not ok|not found|no such|cannot|unable to|expected|received|assert\w*|could not|couldn't|can't|undefined reference|out of memory|core dumped|rejected|fehler|fehlgeschlagen|warnung|erreur|échec|échoué|avertissement|erro|errore|fallito|falló|fallo|advertencia|falhou|falha|gagal)(?![\w/-]|\.\w)|ошибк[аи]|не удалось|предупреждение|错误|錯誤|失败|警告|エラー|失敗|오류|실패/i;
const FAILURE_SIGN = /[a-z](?:Error|Exception|Warning)\b|[✗✘✖×❌]|^\s{0,8}[EX] |--- FAIL/;
const SCANNED_CHARS = 2000;

/** Whether a line of output may report an error or a warning. It errs towards yes. */
export function reportsFailure(line: string): boolean {
  const start = line.slice(0, SCANNED_CHARS);
  if (!FAILURE_SIGN.test(start) && !(FAILURE_WORD.test(start) && FAILURE_WORD.test(start.replace(NONE, ""))))
    return false;
  return !PASSED.test(start);
}
