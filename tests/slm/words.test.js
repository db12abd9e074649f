import * as fc from "fast-check";
import { expect, test } from "vitest";
import { protectedSpans } from "../../src/main/compression/protected.ts";
import { keepBest, wordsOf } from "../../src/main/slm/words.ts";

function dropping(text, ...unwanted) {
  const words = wordsOf(text);
  const scores = words.map((word) => (unwanted.includes(word.text) ? 0 : 1));
  return keepBest(text, words, scores, 0);
}

test.each([
  ["the cache is very stale", ["the", "is", "very"], "cache stale"],
  ["It is stale, really. Rebuild it. Now.", ["really.", "it.", "Now."], "It is stale. Rebuild."],
  ["- the first\r\n  - the second one\r\nand last", ["the", "one", "and"], "- first\r\n  - second\r\nlast"],
  ["缓存已经过期", ["已经"], "缓存过期"],
])("dropping words from %j leaves its stops, lines and spacing whole", (text, unwanted, expected) => {
  expect(dropping(text, ...unwanted)).toBe(expected);
});

test.each([
  ["Do not delete the index", ", just rebuild it."],
  ["It doesn't read v1.2 of the file", "; that is all."],
  ["Nunca borres el índice", ", por favor."],
  ["インデックスを削除しないでください", "。よろしく"],
])("a clause with a negation stays whole: %s", (clause, rest) => {
  const words = wordsOf(clause + rest);
  const pruned = keepBest(
    clause + rest,
    words,
    words.map(() => 0),
    0,
  );
  expect(pruned).toContain(clause);
  expect(pruned.length).toBeLessThan((clause + rest).length);
});

test.each([
  [0, "one"],
  [0.5, "one three"],
  [1, "one two three four"],
])("at a rate of %d the lowest scores go, but no word that the model would keep", (rate, expected) => {
  const text = "one two three four";
  expect(keepBest(text, wordsOf(text), [0.6, 0.1, 0.4, 0.2], rate)).toBe(expected);
});

test("the model is not shown a block of code", () => {
  const text = `Look here:\n\`\`\`js\n${"const total = price + tax;\n".repeat(10)}\`\`\`\nDone now.`;
  expect(wordsOf(text).map((word) => word.text)).toEqual(["Look", "here:", "Done", "now."]);
});

test("whatever the scores, every protected item survives in order", async () => {
  const pieces = [
    "the",
    "stale.",
    "well,",
    "`a b`",
    "src/a.ts",
    "MAX_SIZE",
    '"said so"',
    "https://example.com/a",
    "42",
  ];
  const blocks = ["\n", "\n# A heading\n", "\n```\nplain words here\n```\n", "\n    indented code\n", "😀"];
  const texts = fc.array(fc.constantFrom(...pieces, ...blocks), { maxLength: 40 }).map((parts) => parts.join(" "));
  const scores = fc.array(fc.double({ min: 0, max: 1, noNaN: true }), { minLength: 40 });
  const property = fc.property(texts, scores, fc.constantFrom(0, 0.5), (text, scores, rate) => {
    const pruned = keepBest(text, wordsOf(text), scores, rate);
    let from = 0;
    for (const { start, end } of protectedSpans(text)) {
      const at = pruned.indexOf(text.slice(start, end), from);
      expect(at).toBeGreaterThanOrEqual(0);
      from = at + end - start;
    }
    expect(pruned.length).toBeLessThanOrEqual(text.length);
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});
