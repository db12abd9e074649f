import { PerformanceObserver } from "node:perf_hooks";
import { getHeapSpaceStatistics, setFlagsFromString } from "node:v8";

/** Room for a few large requests, whose garbage then dies young. */
const YOUNG_BYTES = 16 * 2 ** 20;

/**
 * V8 would grow its young generation to 128 MB for the garbage that requests leave, and let the old one reach four times
 * what is live. Once it runs, the young one takes no limit, so it is let grow only while it is too small.
 */
export function keepHeapSmall(): void {
  setFlagsFromString("--heap-growing-percent=30 --semi-space-growth-factor=1");
  // To unroll the loops of undici's HTTP parser takes 20 MB, which the allocator never gives back.
  setFlagsFromString("--no-wasm-loop-unrolling --no-wasm-loop-peeling");
  const collections = new PerformanceObserver(() => {
    const young = getHeapSpaceStatistics().find(({ space_name }) => space_name === "new_space");
    const isGrown = (young?.space_size ?? 0) >= YOUNG_BYTES;
    setFlagsFromString(`--semi-space-growth-factor=${isGrown ? 1 : 2}`);
  });
  collections.observe({ type: "gc" });
}
