import * as fc from "fast-check";
import { expect, test } from "vitest";
import { compileJsPattern } from "../../../../src/main/compression/engines/rtk/linear-regex.ts";

const SOURCES =
  String.raw`^\s*at .*$ (a|b)+é? (?<word>\w+)=(\d*) [^\W\d]{1,2}? \bé|a\b [\s\S]\u00e9 x* (a)|(b) [^] (?<=a)b
  \x61\/? a{,2} [\]=-] É$ (?:a|ab)(1|b1)? \S+\s`.split(/\s+/);
const REPLACEMENTS = ["", "<$&>", "$2$1", "$<word>|$<none>", "$$ $0 $10 $01 $9", "$`|$'"];

test("matches and replaces as JavaScript's own engine does", async () => {
  const text = fc.string({ unit: fc.constantFrom(..."aabAt1=éÉx ]\n\u00a0/{,2}"), maxLength: 12 });
  const patterns = SOURCES.flatMap((source) =>
    ["g", "gi", "gim"].map((flags) => [new RegExp(source, flags), compileJsPattern(source, flags)]),
  );
  await fc.assert(
    fc.property(text, fc.constantFrom(...REPLACEMENTS), (input, replacement) => {
      for (const [native, linear] of patterns) {
        expect(linear.test(input), String(native)).toBe(input.search(native) >= 0);
        expect(linear.replaceAll(input, replacement), String(native)).toBe(input.replace(native, replacement));
      }
    }),
    { seed: 7, numRuns: 150 },
  );
});

test("keeps offsets right in text with emoji", () => {
  expect(compileJsPattern("(.) (\\w+)", "g").replaceAll("🎉 done, 🚀 sent", "$2 $1")).toBe("done 🎉, sent 🚀");
});

test("answers for a pattern that hangs a backtracking engine", () => {
  const pattern = compileJsPattern("(x+)+y", "i");
  expect(pattern.test(`y${"x".repeat(5000)}`)).toBe(false);
  expect(pattern.test(`${"x".repeat(5000)}y`)).toBe(true);
});

test.each([
  ["a(?!b)", /look-ahead/],
  ["(a)\\1", /back-reference/],
  ["(a", /Unterminated group/],
  ["a{99999999}", /repeat count/],
])("refuses %s and says why", (source, cause) => {
  expect(() => compileJsPattern(source, "")).toThrow(cause);
});
