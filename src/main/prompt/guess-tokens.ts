const KINDS = [
  /[aeiouy]/,
  /[a-z]/,
  /[A-Z]/,
  /\d/,
  /[ \t]/,
  /[\n\r]/,
  /\p{ASCII}/u,
  // Other alphabets; symbols and halves of emoji; Chinese, Japanese and Korean.
  /[\u0080-\u1fff]/,
  /[\u2000-\u2fff\ud800-\udfff]/,
  /./s,
];
const UNSEEN = 255;
const LINE_END = 5;

/**
 * The hundredths of a token that a character adds, by its kind (column) and the kind before it (row). A least-squares
 * fit to o200k on code, prose in eight languages, logs, lock files and base64.
 */
const COSTS = Uint8Array.from(
  [
    [5, 1, 88, 97, 25, 94, 64, 37, 80, 78],
    [15, 16, 77, 96, 23, 59, 54, 74, 84, 95],
    [19, 74, 18, 157, 1, 86, 48, 24, 80, 76],
    [88, 127, 162, 17, 48, 85, 95, 82, 80, 80],
    [52, 53, 63, 143, 1, 113, 87, 50, 99, 91],
    [58, 81, 82, 94, 111, 1, 113, 95, 82, 86],
    [88, 56, 84, 103, 1, 7, 21, 94, 81, 115],
    [27, 88, 88, 81, 1, 96, 76, 23, 80, 75],
    [80, 85, 80, 80, 17, 80, 85, 80, 104, 79],
    [83, 94, 82, 77, 1, 100, 103, 80, 80, 70],
  ].flat(),
);

const kinds = new Uint8Array(2 ** 16).fill(UNSEEN);

function learnKind(code: number): number {
  const kind = KINDS.findIndex((pattern) => pattern.test(String.fromCharCode(code)));
  kinds[code] = kind;
  return kind;
}

/** About as many tokens as o200k makes of a text, in one pass and with no vocabulary. */
export function guessTokens(text: string): number {
  let hundredths = 0;
  let before = LINE_END;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    const known = kinds[code] as number;
    const kind = known === UNSEEN ? learnKind(code) : known;
    hundredths += COSTS[before * KINDS.length + kind] as number;
    before = kind;
  }
  return hundredths / 100;
}
