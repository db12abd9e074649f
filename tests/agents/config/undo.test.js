import * as fc from "fast-check";
import { expect, test } from "vitest";
import { ConfigDocument } from "../../../src/main/agents/config/document.ts";
import { applyEdits, undoEdits } from "../../../src/main/agents/config/undo.ts";

const LIST = [{ path: ["list"], value: "ours", append: true }];
const NESTED = [{ path: ["a", "b", "c"], value: "ours" }];
const TOP = [{ path: ["URL"], value: "ours" }];

/** A comment on top stands for a later edit, which makes the undo go key by key. */
function undoneAfterEdit(file, text, edits) {
  const comment = file.endsWith(".json") ? "// later\n" : "# later\n";
  const { text: edited, undo } = applyEdits(file, text, edits);
  expect(edited).toContain("ours");
  expect(undoEdits(undo, edited)).toBe(text);
  return undoEdits(undo, comment + edited).slice(comment.length);
}

test.each([
  ["x.json", "{}", NESTED],
  ["x.json", '{"a":{"z":1}}', NESTED],
  ["x.json", '{\n  "a": { // empty\n  }\n}', NESTED],
  ["x.json", '{\n  "z": 9007199254740993 /* one, */ , // two\n}', NESTED],
  ["x.json", '{\n  "list": [\n    "x" // why\n  ]\n}', LIST],
  ["x.json", '{ "list": [] }', LIST],
  ["x.toml", "[t]\nk = 1\n", TOP],
  ["x.toml", 'text = """\n[not a table]\n"""\n[t]\n', TOP],
  ["x.toml", "[a.b]\nz = 1 # why\n\n[t]\n", NESTED],
  ["x.toml", "a.z = 1\n", NESTED],
  ["x.toml", 'a = { b = { c = "theirs" } }\n', NESTED],
  ["x.yml", "# only comments\n", LIST],
  ["x.yml", "list: [x, y] # why\n", LIST],
  ["x.yml", "list: []\n", LIST],
  ["x.yml", "list:\n- x\n\n# next\nz: 1\n", LIST],
  [".env", "URL=first\nURL=second # why\n", TOP],
  [".env", "URL='http://theirs/#a b'\n", TOP],
  [".env", "# URL=off\nMY_URL=x\n", TOP],
])("%s written as %j loses only Pith's key", (file, text, edits) => {
  expect(undoneAfterEdit(file, text, edits)).toBe(text);
});

test("a single value becomes a list and keeps its place", () => {
  expect(undoneAfterEdit("x.yml", "list: x\n", LIST)).toBe('list: ["x"]\n');
});

test.each([
  ["x.toml", "a = { z = 1 }\n"],
  ["x.json", '{"a": "text"}'],
  ["x.json", '{"a": {}, "a": {}}'],
])("%s written as %j is refused, not damaged", (file, text) => {
  expect(() => applyEdits(file, text, NESTED)).toThrow("cannot be edited safely");
});

test("any JSON keeps its other values, and comes back as it was", async () => {
  const data = fc.dictionary(fc.stringMatching(/^[d-k]{1,3}$/), fc.oneof(fc.string(), fc.array(fc.nat())));
  const indent = fc.constantFrom(0, 2, 4, "\t");
  const property = fc.property(data, data, indent, (outer, inner, space) => {
    const text = JSON.stringify({ a: inner, ...outer }, null, space);
    const edited = new ConfigDocument("x.json", applyEdits("x.json", text, NESTED).text);
    expect(JSON.parse(edited.text)).toEqual({ ...outer, a: { ...inner, b: { c: "ours" } } });
    expect(undoneAfterEdit("x.json", text, NESTED)).toBe(text);
  });
  await fc.assert(property, { seed: 7, numRuns: 200 });
});
