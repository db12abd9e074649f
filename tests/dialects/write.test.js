import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { dialectOf, rewritten, textsOf } from "../support/dialects.js";
import { WIRES } from "../support/wires.js";

const SEEDED = { seed: 11, numRuns: 150 };
/** What parsing and serialising would respell, and what a careless scanner would take for structure. */
const ODD_VALUES = [
  "1.10",
  "12345678901234567890",
  "-0",
  "1E+2",
  '{"2":0,"1":[]}',
  '"\\\\"',
  '"]},\\"content\\":"',
  '"\\ud800"',
];

const words = fc.string({ unit: fc.constantFrom(...'ab "\\/\n\t{}[],:é😀\u2028\u0000'), minLength: 1, maxLength: 8 });
const signature = fc.constantFrom(undefined, "signed");
const step = fc.oneof(
  fc.record({ user: words }),
  fc.record({ answer: words, signature }),
  fc.record({ id: fc.constantFrom("a", "b"), command: words, output: words, signature }),
);
const choices = fc.array(fc.nat(999), { minLength: 1, maxLength: 30 });
const request = fc.record({
  steps: fc.array(step, { minLength: 1, maxLength: 6 }),
  options: fc.record({ system: fc.option(words), asBlocks: fc.boolean() }),
  choices,
});

/**
 * The value as some client might write it: with any spacing, needless escapes and unknown fields. How each piece is
 * spelled depends on its path alone, so a string that `replaced` names by its path changes nothing around it.
 */
function spell(value, choices, replaced = new Map(), path = []) {
  const pick = (list, salt) =>
    list[
      choices[[...path.join()].reduce((sum, letter) => sum + letter.charCodeAt(0), salt) % choices.length] % list.length
    ];
  const space = (salt) => pick(["", " ", "\r\n\t"], salt);
  const quoted = (text) =>
    JSON.stringify(text).replace(
      pick([/$^/g, /[e/é]/g], 1),
      (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`,
    );
  if (replaced.has(path.join())) return JSON.stringify(replaced.get(path.join()));
  if (typeof value === "string") return quoted(value);
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const inner = (key) => spell(value[key], choices, replaced, [...path, key]);
  const listed = (members) => space(2) + members.join(`${space(3)},${space(4)}`) + space(5);
  if (Array.isArray(value)) return `[${listed(value.map((_, at) => inner(at)))}]`;
  const fields = Object.keys(value).map((key) => `${quoted(key)}${space(6)}:${space(7)}${inner(key)}`);
  return `{${listed(fields.toSpliced(pick([0, 1, 9], 8), 0, `"odd":${pick(ODD_VALUES, 9)}`))}}`;
}

/** Whether taking one stretch out of `longer` leaves `shorter`. */
function differsInOnePlace(longer, shorter) {
  let same = 0;
  while (same < shorter.length && longer[same] === shorter[same]) same++;
  return longer.endsWith(shorter.slice(same)) && longer.length > shorter.length;
}

const isSubsequence = (part, whole) =>
  [...whole].reduce((rest, letter) => (rest.startsWith(letter) ? rest.slice(letter.length) : rest), part) === "";

describe.each(WIRES)("$name", (wire) => {
  const dialect = dialectOf(wire);
  const bodyOf = ({ steps, options }) => JSON.parse(JSON.stringify(wire.body(steps, options)));

  test("a body of another shape has no prompt", () => {
    expect(dialect.read({ messages: "no", input: 1, contents: {} })).toBeUndefined();
  });

  test("a form replaces the bytes of its own string, and no others", async () => {
    const property = fc.property(request, fc.array(fc.option(words, { nil: undefined, freq: 2 })), (given, forms) => {
      const body = bodyOf(given);
      const { head, items, places } = dialect.read(body);
      const all = [...head.system, ...items];
      const editable = [...places.system, ...places.items].filter((_, at) => all[at].role !== "call");
      const replaced = new Map(editable.map((place, at) => [place.join(), forms[at]]).filter(([, form]) => form));
      const pending = forms.values();
      const sent = rewritten(dialect, spell(body, given.choices), { formOf: () => pending.next().value });
      expect(sent).toBe(spell(body, given.choices, replaced));
      expect(textsOf(all.filter(({ role }) => role !== "call"))).toEqual(
        editable.map((place) => place.reduce((inner, key) => inner[key], body)),
      );
    });
    await fc.assert(property, SEEDED);
  });

  test("instructions are one insertion, and lead the system prompt", async () => {
    const property = fc.property(request, words, (given, instructions) => {
      const json = spell(bodyOf(given), given.choices);
      const sent = rewritten(dialect, json, { instructions });
      expect(differsInOnePlace(sent, json)).toBe(true);
      const [before, after] = [json, sent].map((text) => dialect.read(JSON.parse(text)));
      expect(textsOf(after.head.system).join("\n\n")).toBe([instructions, ...textsOf(before.head.system)].join("\n\n"));
      expect(textsOf(after.items)).toEqual(textsOf(before.items));
    });
    await fc.assert(property, SEEDED);
  });

  test("leaving out thinking only takes bytes away, and those of that thinking alone", async () => {
    const property = fc.property(request, fc.nat(12), (given, thinkingFrom) => {
      const json = spell(bodyOf(given), given.choices);
      const sent = rewritten(dialect, json, { thinkingFrom });
      const expected = JSON.parse(json);
      const gone = dialect.read(expected).thinking.filter(({ after }) => after < thinkingFrom);
      for (const place of gone.flatMap(({ places }) => places).toReversed()) {
        const parent = place.slice(0, -1).reduce((inner, key) => inner[key], expected);
        if (Array.isArray(parent)) parent.splice(place.at(-1), 1);
        else delete parent[place.at(-1)];
      }
      expect(JSON.parse(sent)).toEqual(expected);
      expect(gone.length ? isSubsequence(sent, json) : sent === json).toBe(true);
    });
    await fc.assert(property, SEEDED);
  });
});
