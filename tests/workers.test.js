import { expect, onTestFinished, test } from "vitest";
import { tokenCounter } from "../src/main/accounting/token-counter.ts";
import { Workers } from "../src/main/workers.ts";

function opened(workers) {
  onTestFinished(() => workers.close());
  return workers;
}

test("a thread starts with the first call, ends when idle, and starts again", async () => {
  const threads = [];
  const keep = (thread) => threads.push(thread);
  process.on("worker", keep);
  onTestFinished(() => void process.off("worker", keep));
  const workers = opened(new Workers("accounting/token-worker", { idleMs: 10 }));
  await new Promise(setImmediate);
  expect(threads).toEqual([]);
  expect(await workers.call(["two words"])).toEqual([2]);
  await expect.poll(() => threads.map(({ threadId }) => threadId)).toEqual([-1]);
  expect(await workers.call(["one"])).toEqual([1]);
});

test("a call is refused, and does not wait, if its worker cannot load or is closed", async () => {
  const workers = opened(new Workers("missing-worker"));
  await expect(workers.call(1)).rejects.toThrow(/missing-worker/);
  await workers.close();
  await expect(workers.call(1)).rejects.toThrow("the worker is closed");
});

test("a small count does not wait behind a large one", async () => {
  const counter = opened(tokenCounter());
  await counter.count(["started"]);
  const large = counter.count(["many words ".repeat(500_000)]);
  expect(await Promise.race([large, counter.count(["two words"])])).toEqual([2]);
  await large;
});
