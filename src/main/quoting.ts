export const quotedForSh = (...words: string[]): string =>
  words.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(" ");

/** It takes typographic quotes for plain ones. */
export const quotedForPowerShell = (...words: string[]): string =>
  words.map((word) => `'${word.replace(/['‘’‚‛]/g, "$&$&")}'`).join(" ");
