/** How a JSON value lies in its bytes. Offsets count from its own start, so it holds wherever those bytes recur. */
export interface Layout {
  length: number;
  /** Of an array or object, once they have been needed. */
  members?: Member<this>[];
}

export interface Member<Inner = Layout> {
  key: string | number;
  /** Where its key begins, and where its value does. */
  begin: number;
  start: number;
  layout: Inner;
}

const [QUOTE, BACKSLASH, COMMA, COLON] = [0x22, 0x5c, 0x2c, 0x3a];
const [CLOSE_ARRAY, CLOSE_OBJECT] = [0x5d, 0x7d];
export const [OPEN_ARRAY, OPEN_OBJECT] = [0x5b, 0x7b];

const isSpace = (byte?: number) => byte === 0x20 || byte === 0x0a || byte === 0x0d || byte === 0x09;

export function skipSpace(json: Buffer, from: number): number {
  let at = from;
  while (isSpace(json[at])) at++;
  return at;
}

function skipString(json: Buffer, start: number): number {
  for (let at = json.indexOf(QUOTE, start + 1); at >= 0; at = json.indexOf(QUOTE, at + 1)) {
    let backslashes = 0;
    while (json[at - backslashes - 1] === BACKSLASH) backslashes++;
    if (backslashes % 2 === 0) return at + 1;
  }
  throw new SyntaxError("a string is not closed");
}

/** The end of the value at `start`, if it is valid. Counts brackets rather than recursing, so that nesting has no limit. */
export function skipValue(json: Buffer, start: number): number {
  let depth = 0;
  let at = start;
  while (at < json.length) {
    const byte = json[at];
    const closes = byte === CLOSE_ARRAY || byte === CLOSE_OBJECT;
    if (!depth && (closes || byte === COMMA || isSpace(byte))) break;
    at = byte === QUOTE ? skipString(json, at) : at + 1;
    if (byte === OPEN_ARRAY || byte === OPEN_OBJECT) depth++;
    else if (closes) depth--;
    if (!depth && (closes || byte === QUOTE)) break;
  }
  return at;
}

/**
 * Visits the members of the array or object at `start`, and returns its length. It checks what stands between the
 * values, and leaves those to `visit`, which returns a value's length.
 */
export function walk(
  json: Buffer,
  start: number,
  visit: (start: number, key: string | number, begin: number) => number,
): number {
  const close = json[start] === OPEN_OBJECT ? CLOSE_OBJECT : CLOSE_ARRAY;
  let at = skipSpace(json, start + 1);
  function pass(byte: number): void {
    if (json[at] !== byte) throw new SyntaxError(`no ${String.fromCharCode(byte)} at byte ${at}`);
    at = skipSpace(json, at + 1);
  }
  for (let index = 0; json[at] !== close; index++) {
    if (index) pass(COMMA);
    const begin = at;
    let key: string | number = index;
    if (close === CLOSE_OBJECT) {
      pass(QUOTE);
      at = skipSpace(json, skipString(json, begin));
      key = JSON.parse(json.toString("utf8", begin, at)) as string;
      pass(COLON);
    }
    at = skipSpace(json, at + visit(at, key, begin));
  }
  return at + 1 - start;
}

export function split<Inner extends { length: number }>(
  json: Buffer,
  start: number,
  layOut: (start: number, key: string | number) => Inner,
): { length: number; members: Member<Inner>[] } {
  const members: Member<Inner>[] = [];
  const length = walk(json, start, (at, key, begin) => {
    const layout = layOut(at, key);
    members.push({ key, begin: begin - start, start: at - start, layout });
    return layout.length;
  });
  return { length, members };
}

/** The members of the valid value at `start`; a plain value has none. */
export function membersOf(json: Buffer, start: number, layout: Layout): Member[] {
  if (json[start] !== OPEN_ARRAY && json[start] !== OPEN_OBJECT) return [];
  layout.members ??= split(json, start, (at) => ({ length: skipValue(json, at) - at })).members;
  return layout.members;
}

/** Of two fields with one name the last counts, as in JSON.parse. */
export function indexIn(members: readonly Member<unknown>[], key: string | number): number {
  if (typeof key === "string") return members.findLastIndex((member) => member.key === key);
  return members[key]?.key === key ? key : -1;
}
