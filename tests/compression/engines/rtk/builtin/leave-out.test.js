import * as fc from "fast-check";
import { expect, it } from "vitest";
import { loadBuiltinFilters } from "../../../../../src/main/catalog/builtin-filters.ts";
import { afterFilters, linesBehind } from "../../../../support/filter-step.js";
import { noisyRuns } from "../../../../support/filters.js";

/** Fills each marker with as many lines of the original as it counts. */
function rebuilt(sent, original) {
  const lines = [];
  for (const line of sent) {
    const count = linesBehind(line);
    lines.push(...(count ? original.slice(lines.length, lines.length + count) : [line]));
  }
  return lines;
}

it.each(noisyRuns())("changes $name only where a marker stands", ({ command, output }) => {
  const original = output.split("\n");
  expect(rebuilt(afterFilters(command, original), original)).toEqual(original);
});

it("changes any mix of tools' output only where a marker stands, whatever its lines end in", () => {
  const samples = loadBuiltinFilters().flatMap(({ spec }) => spec.tests);
  const piece = fc.tuple(fc.constantFrom(...samples), fc.nat(5), fc.constantFrom("", "\r", "  ", "\t"));
  let shortened = 0;
  const property = fc.property(fc.array(piece, { minLength: 1, maxLength: 4 }), (pieces) => {
    const original = pieces.flatMap(([{ input }, from, end]) => input.slice(from).map((line) => line + end));
    fc.pre(original.length > 0);
    const sent = afterFilters(pieces.map(([{ command }]) => command).join("; "), original);
    if (sent.some(linesBehind)) shortened++;
    expect(rebuilt(sent, original)).toEqual(original);
  });
  fc.assert(property, { seed: 7, numRuns: 300 });
  expect(shortened).toBeGreaterThan(100);
});
