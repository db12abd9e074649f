import type { Passage } from "./passage.ts";

const PASSED = /^\W{0,12}(?:[✓✔√]|(?:ok|pass|PASS|PASSED)\b)|(?:\.\.\. ok| PASSED\b.{0,10})\s*$/;
const NONE = /\b(?:0|no) (?:errors?|fail\w*|warnings?)\b/gi;
const FAILURE_WORD =
  /(?<![\w/-])(?:errors?|err!|fail(?:s|ed|ures?|ing)?|fatal|panic(?:ked)?|exception|traceback|warn(?:ings?)?|critical|killed|abort(?:ed)?|segmentation fault|denied|refused|timed out|not ok|not found|no such|cannot|unable to|expected|received|assert\w*|could not|couldn't|can't|undefined reference|out of memory|core dumped|rejected|fehler|fehlgeschlagen|warnung|erreur|échec|échoué|avertissement|erro|errore|fallito|falló|fallo|advertencia|falhou|falha|gagal)(?![\w/-]|\.\w)|ошибк[аи]|не удалось|предупреждение|错误|錯誤|失败|警告|エラー|失敗|오류|실패/i;
const FAILURE_SIGN = /[a-z](?:Error|Exception|Warning)\b|[✗✘✖×❌]|^\s{0,8}[EX] |--- FAIL/;
const SCANNED_CHARS = 2000;
const TRUNCATION =
  /\d (?:tokens|char(?:acter)?s|lines|bytes) (?:truncated|omitted)|(?:…|\.\.\.) ?[[(]?(?:\w+ )?truncated/i;

/** Whether the client cut something out of the result here. Without this line the rest would pass for the whole. */
export const marksTruncation = (line: string): boolean => TRUNCATION.test(line);

export const reportsPass = (line: string): boolean => PASSED.test(line.slice(0, SCANNED_CHARS));

/** Whether a line of output may report an error or a warning. It errs towards yes. */
export function reportsFailure(line: string): boolean {
  const start = line.slice(0, SCANNED_CHARS);
  if (marksTruncation(start)) return true;
  if (!FAILURE_SIGN.test(start) && !(FAILURE_WORD.test(start) && FAILURE_WORD.test(start.replace(NONE, ""))))
    return false;
  return !reportsPass(start);
}

const FAILED_RUN =
  /^.{0,60}(?:\bFAIL(?:ED)?\b|Traceback \(most|panicked at|\berror(?:\[\w+\]| TS\d+)?: |##\[error\]|: \*\*\* |\b[1-9]\d* fail(?:ed|ing)\b|\bFound [1-9]\d* errors?\b)|^\s{0,8}(?:[✗✘×✕●]|not ok|panic:|[\w.]{1,80}(?:Error|Exception):) /m;

export const holdsFailedRun = (text: string): boolean => FAILED_RUN.test(text);

export const isLogFile = (path: string): boolean => /\.(?:log|out|output|err)(?:[.-][\d-]+)?$/.test(path);

/** A pipe hides the exit status, and a run's output may come beside a file or from one, so the text is read too. */
export function showsFailedRun({ text, kind, failed, commands, path = "" }: Passage): boolean {
  if (failed) return true;
  if (kind === "shell" || isLogFile(path)) return text.split("\n").some(reportsFailure);
  // A page or a report may speak of errors anywhere, but a run ends with its result.
  if (kind === "other") return FAILED_RUN.test(text.slice(-2000));
  const isSource = kind === "file" && commands.length < 2 && /\.(?!txt$)\w+$/.test(path);
  return !isSource && FAILED_RUN.test(text);
}
