import type { Place } from "../prompt/prompt.ts";

/**
 * A change to the value at `path`. `inside` replaces what lies between a string's quotes, `opening` goes just after
 * the opening quote or bracket, and `following` just after the value. `remove` takes it out of its array or object.
 */
export interface Edit {
  path: Place;
  inside?: Buffer;
  opening?: string;
  following?: string;
  remove?: boolean;
}

/** The text as it stands between the quotes of a JSON string. */
export const escaped = (text: string): string => JSON.stringify(text).slice(1, -1);

interface Spot {
  children?: Map<string | number, Spot>;
  edits: Edit[];
  start: number;
  end: number;
  /** Of a value that goes: from the end of the last one that stays, or else up to the start of the next. */
  cutFrom?: number;
  cutTo?: number;
}

type Splice = [from: number, to: number, bytes: Buffer];

const [QUOTE, BACKSLASH, COMMA, SPACE] = [0x22, 0x5c, 0x2c, 0x20];
const [OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] = [0x5b, 0x5d, 0x7b, 0x7d];
const NOTHING = Buffer.alloc(0);

/**
 * Edits valid JSON in place. Every other byte stays as the client wrote it, which parsing and serialising cannot
 * promise: that rounds large numbers, respells 1.10 and reorders numeric keys.
 */
export function applyEdits(json: Buffer, edits: readonly Edit[]): Buffer {
  const root: Spot = { edits: [], start: 0, end: 0 };
  const edited = new Set<Spot>();
  for (const edit of edits) {
    const spot = edit.path.reduce(childOf, root);
    spot.edits.push(edit);
    edited.add(spot);
  }
  locate(json, skipSpace(json, 0), root);

  const splices = [...edited].flatMap(splicesAt).sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  const pieces: Buffer[] = [];
  let copied = 0;
  for (const [from, to, bytes] of splices) {
    if (from > copied) pieces.push(json.subarray(copied, from));
    pieces.push(bytes);
    copied = Math.max(copied, to);
  }
  pieces.push(json.subarray(copied));
  return Buffer.concat(pieces);
}

/** What stands at one key of an object, found without parsing the rest. */
export function textAt(json: Buffer, key: string): string {
  const root: Spot = { edits: [], start: 0, end: 0 };
  const spot = childOf(root, key);
  const start = skipSpace(json, 0);
  if (json[start] === OPEN_OBJECT) locate(json, start, root);
  return json.toString("utf8", spot.start, spot.end);
}

function childOf(parent: Spot, key: string | number): Spot {
  parent.children ??= new Map();
  let child = parent.children.get(key);
  if (!child) {
    child = { edits: [], start: 0, end: 0 };
    parent.children.set(key, child);
  }
  return child;
}

function splicesAt({ edits, start, end, cutFrom = start, cutTo = end }: Spot): Splice[] {
  const splices: Splice[] = [];
  for (const { path, inside, opening, following, remove } of edits) {
    if (!end) throw new Error(`nothing is at ${path.join(".")}`);
    if (opening) splices.push([start + 1, start + 1, Buffer.from(opening)]);
    if (inside) splices.push([start + 1, end - 1, inside]);
    if (following) splices.push([end, end, Buffer.from(following)]);
    if (remove) splices.push([cutFrom, cutTo, NOTHING]);
  }
  return splices;
}

/** Finds the value that begins at `start` and the wanted values within it, and returns its end. */
function locate(json: Buffer, start: number, spot: Spot): number {
  const isObject = json[start] === OPEN_OBJECT;
  spot.start = start;
  if (!spot.children || (!isObject && json[start] !== OPEN_ARRAY)) {
    spot.end = skipValue(json, start);
    return spot.end;
  }
  let at = skipSpace(json, start + 1);
  let keptEnd: number | undefined;
  for (let index = 0; json[at] !== CLOSE_ARRAY && json[at] !== CLOSE_OBJECT; index++) {
    const begin = at;
    let key: string | number = index;
    if (isObject) {
      const keyEnd = skipString(json, at);
      key = json.toString("utf8", at + 1, keyEnd - 1);
      if (key.includes("\\")) key = JSON.parse(`"${key}"`) as string;
      at = skipSpace(json, skipSpace(json, keyEnd) + 1);
    }
    const child = spot.children.get(key);
    const end = child ? locate(json, at, child) : skipValue(json, at);
    at = skipSpace(json, end);
    if (json[at] === COMMA) at = skipSpace(json, at + 1);
    if (!child?.edits.some((edit) => edit.remove)) keptEnd = end;
    else if (keptEnd === undefined) [child.cutFrom, child.cutTo] = [begin, at];
    else child.cutFrom = keptEnd;
  }
  spot.end = at + 1;
  return spot.end;
}

function skipSpace(json: Buffer, from: number): number {
  let at = from;
  while ((json[at] ?? QUOTE) <= SPACE) at++;
  return at;
}

function skipString(json: Buffer, start: number): number {
  for (let at = json.indexOf(QUOTE, start + 1); at >= 0; at = json.indexOf(QUOTE, at + 1)) {
    let backslashes = 0;
    while (json[at - backslashes - 1] === BACKSLASH) backslashes++;
    if (backslashes % 2 === 0) return at + 1;
  }
  throw new Error("a string is not closed");
}

/** Counts brackets rather than recursing, so that no nesting is too deep. */
function skipValue(json: Buffer, start: number): number {
  let depth = 0;
  let at = start;
  while (at < json.length) {
    const byte = json[at];
    const closes = byte === CLOSE_ARRAY || byte === CLOSE_OBJECT;
    if (!depth && (closes || byte === COMMA)) break;
    at = byte === QUOTE ? skipString(json, at) : at + 1;
    if (byte === OPEN_ARRAY || byte === OPEN_OBJECT) depth++;
    else if (closes) depth--;
    if (!depth && (closes || byte === QUOTE)) break;
  }
  return at;
}
