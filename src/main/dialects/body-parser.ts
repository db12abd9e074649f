import { attempt, compact } from "es-toolkit";
import { LRUCache } from "lru-cache";
import { type JsonObject, parseJson } from "./json.ts";
import { addValues, JsonLimitError, parseWithinLimits } from "./json-limits.ts";
import { indexIn, type Layout, OPEN_ARRAY, OPEN_OBJECT, skipSpace, skipValue, split, walk } from "./layout.ts";

/** A few conversations at work. */
const RECENT = { max: 32, maxSize: 6 * 2 ** 20 };
/** More than any API has. To look for each of thousands would take quadratic time. */
const MAX_FIELDS = 64;
const NAME = "The body";
/** A value that ends otherwise, such as a number, could be the start of a longer one. */
const ENDINGS = new Set([...Buffer.from('"]}')]);

interface Parsed extends Layout {
  value: unknown;
  /** How many it holds, itself included. */
  values: number;
}

export interface JsonBody {
  bytes: Buffer;
  /** Parts of it are shared with other bodies, so it must not be changed. */
  value: JsonObject;
  layout?: Layout;
}

/** A value in a recent body. */
interface Earlier {
  body: Recent;
  start: number;
  layout: Parsed;
}

interface Recent {
  bytes: Buffer;
  layout: Parsed;
  /** How many of its bytes the body being parsed has repeated. */
  repeated: number;
}

/**
 * Parses request bodies. A turn repeats nearly all of the one before, so each field, and each element of a list, is
 * taken over from a recent body that has the same bytes there.
 */
export class BodyParser {
  readonly #recent = new LRUCache<Recent, Recent>({ ...RECENT, sizeCalculation: ({ bytes }) => bytes.length });

  /** Undefined for anything that is not a JSON object. */
  parse(bytes: Buffer): JsonBody | undefined {
    const start = skipSpace(bytes, 0);
    if (bytes[start] !== OPEN_OBJECT) return undefined;
    const earlier = [...this.#recent.values()].map((body) => {
      body.repeated = 0;
      return { body, start: skipSpace(body.bytes, 0), layout: body.layout };
    });
    let layout: Parsed;
    try {
      layout = read(bytes, start, earlier, 0, { values: 0 });
    } catch (error) {
      return error instanceof JsonLimitError ? withModelAlone(bytes, start) : undefined;
    }
    if (skipSpace(bytes, start + layout.length) < bytes.length) return undefined;
    for (const { body } of earlier) if (body.repeated > body.bytes.length / 2) this.#recent.delete(body);
    const body = { bytes, layout, repeated: 0 };
    this.#recent.set(body, body);
    return { bytes, layout, value: layout.value as JsonObject };
  }

  forget({ bytes }: JsonBody): void {
    const body = this.#recent.find((recent) => recent.bytes === bytes);
    if (body) this.#recent.delete(body);
  }

  erase(): void {
    this.#recent.clear();
  }
}

/** Past the limits only the model is read, so that a prompt meant for a local model does not go to another. */
function withModelAlone(bytes: Buffer, start: number): JsonBody {
  const value: JsonObject = {};
  attempt(() =>
    walk(bytes, start, (at, key) => {
      const end = skipValue(bytes, at);
      if (key === "model") value.model = parseJson(bytes.toString("utf8", at, end));
      return end - at;
    }),
  );
  return { bytes, value };
}

function isRepeated(json: Buffer, at: number, { body: { bytes }, start, layout: { length } }: Earlier): boolean {
  const last = bytes[start + length - 1] ?? 0;
  return (
    json[at + length - 1] === last && ENDINGS.has(last) && !json.compare(bytes, start, start + length, at, at + length)
  );
}

function memberOf({ body, start, layout: { members = [] } }: Earlier, key: string | number): Earlier | undefined {
  const member = members[indexIn(members, key)];
  return member && { body, start: start + member.start, layout: member.layout };
}

function read(
  json: Buffer,
  start: number,
  earlier: readonly Earlier[],
  depth: number,
  tally: { values: number },
): Parsed {
  const before = tally.values;
  const isList = json[start] === OPEN_ARRAY;
  if (depth > (isList ? 1 : 0)) {
    const end = skipValue(json, start);
    const value = parseWithinLimits(json.toString("utf8", start, end), NAME, tally, depth);
    return { length: end - start, members: undefined, value, values: tally.values - before };
  }
  addValues(tally, 1, NAME);
  let alike = earlier;
  let fields = 0;
  const { length, members } = split(json, start, (at, key) => {
    if (!isList && ++fields > MAX_FIELDS) alike = [];
    for (const [place, value] of alike.entries()) {
      const same = memberOf(value, key);
      if (!same || !isRepeated(json, at, same)) continue;
      // A list that has differed from this one is not tried again, unless it is the last.
      if (isList && place) alike = alike.slice(place);
      same.body.repeated += same.layout.length;
      addValues(tally, same.layout.values, NAME);
      return same.layout;
    }
    if (isList) alike = alike.slice(0, 1);
    return read(json, at, compact(alike.map((value) => memberOf(value, key))), depth + 1, tally);
  });
  const value = isList
    ? members.map(({ layout }) => layout.value)
    : Object.fromEntries(members.map(({ key, layout }) => [key, layout.value]));
  return { length, members, value, values: tally.values - before };
}
