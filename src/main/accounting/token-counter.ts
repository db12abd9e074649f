import { sumBy } from "es-toolkit";
import { Workers } from "../workers.ts";

/** About a fifth of a second. */
const LARGE_CHARS = 1_000_000;

/** Counts on workers. A request with a budget waits for its count, so large texts have a worker of their own. */
export function tokenCounter() {
  // It runs all day, and its garbage is small.
  const heap = { maxYoungGenerationSizeMb: 6 };
  const usual = new Workers<readonly string[], number[]>("accounting/token-worker", { heap });
  const large = new Workers<readonly string[], number[]>("accounting/token-worker", { idleMs: 10_000 });
  return {
    count: async (texts: readonly string[]) =>
      texts.length ? (sumBy(texts, ({ length }) => length) > LARGE_CHARS ? large : usual).call(texts) : [],
    close: () => Promise.all([usual.close(), large.close()]),
  };
}
