import type { Place } from "../prompt/prompt.ts";
import { indexIn, type Layout, membersOf, skipSpace, skipValue } from "./layout.ts";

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

/** The edits of one value, and of those within it. */
interface Spot {
  edits: Edit[];
  children?: Map<string | number, Spot>;
}

type Splice = [from: number, to: number, bytes: Buffer];

const NOTHING = Buffer.alloc(0);

/**
 * Edits valid JSON in place. Every other byte stays as the client wrote it, which parsing and serialising cannot
 * promise: that rounds large numbers, respells 1.10 and reorders numeric keys.
 */
export function applyEdits(json: Buffer, edits: readonly Edit[], layout?: Layout): Buffer {
  const root: Spot = { edits: [] };
  for (const edit of edits) edit.path.reduce(childOf, root).edits.push(edit);
  const splices: Splice[] = [];
  const start = skipSpace(json, 0);
  addSplices(json, start, layout ?? { length: skipValue(json, start) - start }, root, splices);

  const pieces: Buffer[] = [];
  let copied = 0;
  for (const [from, to, bytes] of splices.sort((a, b) => a[0] - b[0] || a[1] - b[1])) {
    if (from > copied) pieces.push(json.subarray(copied, from));
    pieces.push(bytes);
    copied = Math.max(copied, to);
  }
  pieces.push(json.subarray(copied));
  return Buffer.concat(pieces);
}

function childOf(parent: Spot, key: string | number): Spot {
  parent.children ??= new Map();
  let child = parent.children.get(key);
  if (!child) {
    child = { edits: [] };
    parent.children.set(key, child);
  }
  return child;
}

const isRemoved = (spot?: Spot) => spot?.edits.some(({ remove }) => remove);

function addSplices(json: Buffer, start: number, layout: Layout, { edits, children }: Spot, splices: Splice[]): void {
  const end = start + layout.length;
  for (const { inside, opening, following } of edits) {
    if (opening) splices.push([start + 1, start + 1, Buffer.from(opening)]);
    if (inside) splices.push([start + 1, end - 1, inside]);
    if (following) splices.push([end, end, Buffer.from(following)]);
  }
  if (!children) return;
  const members = membersOf(json, start, layout);
  const firstKept = members.findIndex(({ key }) => !isRemoved(children.get(key)));
  for (const [key, child] of children) {
    const index = indexIn(members, key);
    const [previous, member, next] = [members[index - 1], members[index], members[index + 1]];
    if (!member) throw new Error(`nothing is at ${key}`);
    addSplices(json, start + member.start, member.layout, child, splices);
    if (!isRemoved(child)) continue;
    // A value goes with the comma before it, unless nothing before it stays.
    const ownEnd = member.start + member.layout.length;
    const [from, to] =
      previous && firstKept >= 0 && firstKept < index
        ? [previous.start + previous.layout.length, ownEnd]
        : [member.begin, next?.begin ?? ownEnd];
    splices.push([start + from, start + to, NOTHING]);
  }
}
