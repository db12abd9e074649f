/** Far past any real request, and shallow enough for code that recurses. */
export const MAX_DEPTH = 500;
/** Parsed, an empty object takes twenty times its bytes. A conversation of 5,000 turns has a quarter of this. */
export const MAX_VALUES = 500_000;
/** Shorter text is safe to parse whatever it holds, and its value is much quicker to check. */
const SCANNED_FROM_CHARS = 4_000_000;

const [QUOTE, BACKSLASH, COMMA] = [0x22, 0x5c, 0x2c];
const [OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] = [0x5b, 0x5d, 0x7b, 0x7d];

export class JsonLimitError extends RangeError {}

const tooDeep = (name: string) => new JsonLimitError(`${name} is nested past Pith's limit of ${MAX_DEPTH} levels.`);
const tooMany = (name: string) =>
  new JsonLimitError(`${name} is over Pith's limit of ${MAX_VALUES.toLocaleString("en")} values.`);

/** What has been read of one input so far, where that is read in parts. */
interface Tally {
  values: number;
}

/** `JSON.parse`, which also throws a JsonLimitError that begins with `name`. A part lies within `depth` containers. */
export function parseWithinLimits(text: string, name = "The JSON", tally?: Tally, depth?: number): unknown {
  if (text.length >= SCANNED_FROM_CHARS) scanForLimits(text, name);
  const value: unknown = JSON.parse(text);
  assertWithinLimits(value, name, tally, depth);
  return value;
}

export function addValues(tally: Tally, count: number, name: string): void {
  tally.values += count;
  if (tally.values > MAX_VALUES) throw tooMany(name);
}

/** A value that holds itself counts as too deep. */
export function assertWithinLimits(root: unknown, name: string, tally: Tally = { values: 0 }, within = 0): void {
  function visit(value: unknown, depth: number) {
    addValues(tally, 1, name);
    if (typeof value !== "object" || !value) return;
    if (depth > MAX_DEPTH) throw tooDeep(name);
    if (Array.isArray(value)) for (const child of value) visit(child, depth + 1);
    else for (const key in value) visit(value[key as keyof object], depth + 1);
  }
  visit(root, within + 1);
}

/** Throws early on text that is sure to be past a limit: there are more values than commas, and than containers. */
export function scanForLimits(text: string, name: string): void {
  let [depth, commas, containers] = [0, 0, 0];
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) at = closingQuote(text, at);
    else if (code === CLOSE_ARRAY || code === CLOSE_OBJECT) depth--;
    else if (code === COMMA && ++commas > MAX_VALUES) throw tooMany(name);
    else if (code === OPEN_ARRAY || code === OPEN_OBJECT) {
      if (++depth > MAX_DEPTH) throw tooDeep(name);
      if (++containers > MAX_VALUES) throw tooMany(name);
    }
  }
}

function closingQuote(text: string, opening: number): number {
  for (let at = text.indexOf('"', opening + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (text.charCodeAt(at - backslashes - 1) === BACKSLASH) backslashes++;
    if (backslashes % 2 === 0) return at;
  }
  return text.length;
}
