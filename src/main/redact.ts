const HIDDEN = "[REDACTED]";

const KEY_BOUNDARY = /(-----(?:BEGIN|END) [A-Z0-9 ]{0,32}PRIVATE KEY(?: BLOCK)?-----)/;
const KEY_MATERIAL = /[A-Za-z0-9+/=]{32,}/g;

const ARGUMENTS = String.raw`(?: [^\n|;&]{0,256}?)? `;
/** Programs that take a password after a one-letter flag. */
const PASSWORD_FLAGS = [
  `(?:mysql|mariadb)[a-z-]{0,8}${ARGUMENTS}-p`,
  `(?:mongo[a-z]{0,8}|login)${ARGUMENTS}-p ?`,
  "sshpass -p ?",
  `redis-cli${ARGUMENTS}-a `,
  `sqlcmd${ARGUMENTS}-P ?`,
];

// Each pattern starts at a fixed prefix, and no repeat can fail after a long run, so the time is linear.
const KNOWN_SHAPES: [pattern: RegExp, replacement: string][] = [
  [/\bsk-[\w-]{16,}/g, "[REDACTED_OPENAI_KEY]"],
  [/\b(?:xox[a-z]|xapp)-[\w-]{10,}/g, "[REDACTED_SLACK_TOKEN]"],
  [/(hooks\.slack\.com\/services\/)[\w/]+/g, "$1[REDACTED_SLACK_TOKEN]"],
  [/\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/g, "[REDACTED_AWS_KEY]"],
  [/\b(?:gh[pousr]_|github_pat_|glpat-|AIza|[sr]k_(?:live|test)_|whsec_)[\w-]{20,}/g, HIDDEN],
  [/\b(?:npm|hf|gsk)_[A-Za-z0-9]{30,}/g, HIDDEN],
  [/(?<![\w-])eyJ[\w-]{8,2048}\.eyJ[\w.-]+/g, HIDDEN],
  [/(authorization\\?["']?[:=, \t]{1,8}\\?["']?(?:bearer|basic|token) {1,8})[\w.~+/=-]+/gi, `$1${HIDDEN}`],
  // Outside a header these are also plain words: "basic usage".
  [/\b((?:[Bb]earer|Basic) {1,8})(?![A-Z]?[a-z-]{1,24}(?![\w+/=-]))[\w.~+/=-]{6,}/g, `$1${HIDDEN}`],
  [/(:\/\/[^\s:/@]{0,256}:)[^\s/]{1,256}(?=@)/g, `$1${HIDDEN}`],
  [/(\s(?:-u|--user)[ =]["']?[\w.@-]{1,256}:)(?!\d+\s)[^\s"']+/g, `$1${HIDDEN}`],
  ...PASSWORD_FLAGS.map((flag): [RegExp, string] => [
    new RegExp(String.raw`\b(${flag})(?!-)(?:"[^"\n]*"?|'[^'\n]*'?|[^\s"']+)`, "g"),
    `$1${HIDDEN}`,
  ]),
];

const SECRET_NAME = "(?:key|token|secret|password|passwd|passphrase|credentials?|cookie|key_base|_pass|_pwd|_auth)";
const ASSIGNS = String.raw`${SECRET_NAME}\\?["']?\]?[ \t]{0,32}(?::=|=>|:|=(?!=))[ \t]{0,32}`;
const FLAG = `--(?:[a-z]{1,16}-){0,3}${SECRET_NAME} {1,8}(?!-)`;
const QUOTED = String.raw`(\\")[^"\n]+?(?=\\?"|$)|(")(?:[^"\\\n]|\\.){1,8192}|(')[^'\n]+`;
const BARE = String.raw`[^\s"'\\=>{}()[\],;][^\s"']*`;
const ASSIGNED = new RegExp(`(${ASSIGNS}|${FLAG})(?:${QUOTED}|${BARE})`, "gim");
const NO_SECRET = /^(?:\[REDACTED\w*\]$|(?:string|number|str|int|bool(?:ean)?|true|false|null|none|undefined)[,;)]*$)/i;

/** Hides what looks like a credential. It errs towards hiding: `key = lookup(name)` loses its value too. */
export function redact(text: string): { text: string; redacted: boolean } {
  let clean = hidePrivateKeys(text);
  for (const [pattern, replacement] of KNOWN_SHAPES) clean = clean.replace(pattern, replacement);
  clean = clean.replace(ASSIGNED, (whole, name: string, escaped?: string, double?: string, single?: string) => {
    const lead = name + (escaped ?? double ?? single ?? "");
    return NO_SECRET.test(whole.slice(lead.length)) ? whole : lead + HIDDEN;
  });
  return { text: clean, redacted: clean !== text };
}

/** A key that was cut short has only one of its two boundary lines. */
function hidePrivateKeys(text: string): string {
  const parts = text.split(KEY_BOUNDARY);
  return parts
    .map((part, index) => {
      if (index % 2) return part;
      const opened = parts[index - 1]?.startsWith("-----BEGIN");
      const closed = parts[index + 1]?.startsWith("-----END");
      if (opened && closed) return `\n${HIDDEN}\n`;
      return opened || closed ? part.replace(KEY_MATERIAL, HIDDEN) : part;
    })
    .join("");
}
