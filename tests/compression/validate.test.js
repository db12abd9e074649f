import { expect, test } from "vitest";
import { findLoss } from "../../src/main/compression/validate.ts";

const loss = (kind, text, after, context) =>
  findLoss({ kind, text, commands: [] }, after, { earlier: [], catalog: { filters: [] }, ...context });
const GAP = "[pith: 1 line left out of this view]";

test.each([
  ["prose", "Please call `run it` now", { text: "Call `run` now" }, "a protected item (inline code)"],
  ["prose", "Set MAX_SIZE in src/a.ts", { text: "Set MAX_SIZE" }, "a protected item (path)"],
  ["prose", "Hi 🙂", { text: "Hi \ud83d" }, "half of a character"],
  ["file", "a\n\tb\nc", { text: "a\nb\nc" }, "a line of a file"],
  ["file", "a\nb\nc", { text: "a\nc" }, "a line of a file"],
  ["file", "a\nb\nc", { text: `a\n${GAP}\nc` }, "a line of a file"],
  ["file", "a\nb\nc\nd\ne", { text: `a\n${GAP}\nc\ne`, omits: true }, "a line of a file"],
  ["diff", " a\n-require_login()\n b", { text: ` a\n${GAP}\n b`, omits: true }, "a changed line of a diff"],
  ["shell", '{"id": 9007199254740993}', { text: '{"id":9007199254740992}' }, "a JSON value"],
  ["shell", '{"price": 1.10}', { text: '{"price":1.1}' }, "a JSON value"],
  ["shell", "calls loadUser\nok", { text: "ok" }, "an identifier"],
  ["search", "src/cart/a.ts:1:x", { text: "src/a.ts:1:x" }, "part of a path or URL"],
  ["shell", "one\ntwo", { text: "one", omits: true }, "content, with no marker in its place"],
  ["shell", "one\ntwo", { text: "one", refersTo: [3] }, "the text that a reference points to"],
])("refuses %s text %j rewritten as %j", (kind, text, after, named) => {
  expect(loss(kind, text, after)).toBe(named);
});

test.each([
  ["prose", "Please just call `run it` in src/a.ts", { text: "Call `run it` in src/a.ts" }],
  ["file", "a\nb\nc", { text: `a\n${GAP}\nc`, omits: true }],
  ["search", "src/a.ts:1:x_y\nsrc/a.ts:2:z", { text: "src/a.ts\n1:x_y\n2:z" }],
])("accepts %s text %j rewritten as %j", (kind, text, after) => {
  expect(loss(kind, text, after)).toBeUndefined();
});

test("accepts a reference only to lines that were really sent", () => {
  const item = { role: "tool", text: "1\ta\n2\tb", turn: 1, call: { id: "1", name: "Read", input: {} } };
  const after = { text: "a\n[pith: 1 line here, as before]\nc", refersTo: [0] };
  expect(loss("file", "a\nb\nc", after, { earlier: [{ item }] })).toBeUndefined();
  expect(loss("file", "a\nb\nc", after, { earlier: [{ item, form: { text: "1\ta" } }] })).toBe("a line of a file");
});

test("lets a user's own filter drop what it likes, and no built-in one", () => {
  const by = (source) =>
    loss(
      "shell",
      "loadUser\nok",
      { text: "ok", rules: ["mine:strip"] },
      { catalog: { filters: [{ id: "mine", source }] } },
    );
  expect([by("project"), by("builtin")]).toEqual([undefined, "an identifier"]);
});
