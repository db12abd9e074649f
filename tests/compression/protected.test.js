import * as fc from "fast-check";
import { expect, test } from "vitest";
import { protectedSpans } from "../../src/main/compression/protected.ts";

const found = (text) => protectedSpans(text).map(({ start, end, kind }) => [kind, text.slice(start, end)]);

test.each([
  ["inline code", "`just a b`"],
  ["URL", "https://example.com/a?b=1"],
  ["path", "src/the/file.ts"],
  ["identifier", "parseArgs()"],
  ["identifier", "--dry-run"],
  ["constant", "MAX_RETRIES"],
  ["version", "v1.2.3"],
  ["JSON", '{"note": ["just } this", 1.10]}'],
  ["maths", "$a + b$"],
  ["quoted string", '"please wait"'],
])("finds the %s %s within a sentence", (kind, item) => {
  expect(found(`Please don't change ${item}, it's fine.`)).toEqual([[kind, item]]);
});

test("takes headings and fenced blocks whole, and an unclosed fence to the end", () => {
  expect(found("# The plan\nsome words\n````md\n```\njust\n````\nwords\n```\nopen")).toEqual([
    ["heading", "# The plan"],
    ["fenced code", "````md\n```\njust\n````"],
    ["fenced code", "```\nopen"],
  ]);
});

test("does not take two prices for maths", () => {
  expect(found("from $5 to about $10").map(([, text]) => text)).toEqual(["$5", "$10"]);
});

test("gives spans in order that never overlap", async () => {
  const piece = fc.constantFrom(..."`$\\\"'{}[]#\n /.aB1", "```", '{"', "http://");
  const isOrdered = (pieces) =>
    protectedSpans(pieces.join("")).every(({ start, end }, at, all) => start < end && start >= (all[at - 1]?.end ?? 0));
  await fc.assert(fc.property(fc.array(piece, { maxLength: 40 }), isOrdered), { seed: 1, numRuns: 500 });
});
