import * as fc from "fast-check";
import { expect, test } from "vitest";
import { bestRewrite, costOf } from "../../src/main/cache/payback.ts";

const TERMS = { read: 0.1, write: 1.25 };
const LARGE = { resent: 100_000, removed: 70_000, summarised: 70_000, carried: 0, size: 100_000 };

test("a rewrite that pays only in the long run waits until the conversation's saving covers its early end", () => {
  expect(bestRewrite([LARGE], TERMS, { balance: 0, inTask: false })).toBeUndefined();
  expect(bestRewrite([LARGE], TERMS, { balance: 60_000, inTask: false })).toBe(LARGE);
});

test("no saving so far buys a rewrite that would never pay", () => {
  const hourly = { read: 0.05, write: 2 };
  expect(bestRewrite([LARGE], hourly, { balance: 10_000_000, inTask: false })).toBeUndefined();
});

test("ten calls after any rewrite, the conversation is ahead", () => {
  const chars = fc.integer({ min: 0, max: 500_000 });
  let rewrites = 0;
  fc.assert(
    fc.property(chars, chars, chars, fc.boolean(), (size, removed, balance, inTask) => {
      const option = { resent: size, removed, summarised: removed, carried: removed * 20, size };
      if (!bestRewrite([option], TERMS, { balance, inTask })) return;
      rewrites++;
      expect(balance + 10 * removed * TERMS.read).toBeGreaterThan(costOf(option, TERMS));
    }),
    { seed: 7, numRuns: 300 },
  );
  expect(rewrites).toBeGreaterThan(50);
});
