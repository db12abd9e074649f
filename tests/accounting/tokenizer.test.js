import * as fc from "fast-check";
import { getEncoding } from "js-tiktoken";
import { expect, test } from "vitest";
import { countTokens } from "../../src/main/accounting/tokenizer.ts";
import { noisyRuns } from "../support/filters.js";

const reference = getEncoding("o200k_base");
const expected = (text) => reference.encode(text, [], []).length;

test("a line in any script counts as it does for js-tiktoken", async () => {
  const word = fc.oneof(
    fc.string({ unit: "grapheme", maxLength: 4 }),
    fc.string({ maxLength: 20 }),
    fc.constantFrom(
      "getUserById",
      "Ошибка",
      "文件未找到",
      "<|endoftext|>",
      "\ud83d",
      "aaaaaaaaaaaaaaaaaaaaaaa",
      "\t  ",
    ),
  );
  const line = fc.array(word).map((words) => words.join(" "));
  await fc.assert(
    fc.property(line, (text) => countTokens(text) === expected(text)),
    { seed: 1, numRuns: 500 },
  );
});

test("command output, and a long run of one character, count within one percent", () => {
  const outputs = noisyRuns().map(({ output }) => output.slice(0, 3000));
  for (const text of [outputs.join("\n"), "x".repeat(1000)]) {
    expect(Math.abs(countTokens(text) / expected(text) - 1)).toBeLessThan(0.01);
  }
});
