import { expect, test } from "vitest";
import { SimulatedCache } from "../../src/main/cache/simulated.ts";
import { times } from "../support/results.js";

/** Calls of 2, 4, 6… items of 1,000 tokens each, the last of which rewrites one item. */
function tokensReadAfterRewrite(terms, calls, rewritten) {
  const cache = new SimulatedCache({ ...terms, caches: true, lifeMs: 300_000 });
  const history = times(2 * calls, (at) => ({ text: `${at}`, tokens: 1000 }));
  const send = (sent) => cache.usageOf({ model: "m", length: sent.length, overhead: 2000 }, sent);
  for (let call = 1; call < calls; call++) send(history.slice(0, 2 * call));
  return send(history.with(rewritten, { text: "short", tokens: 1 })).cacheReadTokens;
}

test("an unasked cache is read up to the change", () => {
  expect(tokensReadAfterRewrite({}, 30, 5)).toBe(7000);
});

test("a marked cache falls back to an earlier call within reach, or else to the system prompt", () => {
  expect(tokensReadAfterRewrite({ marked: true }, 30, 49)).toBe(50_000);
  expect(tokensReadAfterRewrite({ marked: true }, 30, 5)).toBe(2000);
});

test("a first call reads the system prompt from the cache if the provider said so", () => {
  const sent = [{ text: "Hello", tokens: 500 }];
  const readWith = (cacheReadTokens) => {
    const call = { model: "m", length: 1, overhead: 20_000, usage: { promptTokens: 20_500, cacheReadTokens } };
    return new SimulatedCache({ marked: true, caches: true, lifeMs: 300_000 }).usageOf(call, sent).cacheReadTokens;
  };
  expect([0, 15_000, 20_500].map(readWith)).toEqual([0, 15_000, 20_000]);
});
