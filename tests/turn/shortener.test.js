import { createHook } from "node:async_hooks";
import { expect, onTestFinished, test } from "vitest";
import { startPith } from "../support/gateway.js";
import { times } from "../support/results.js";
import { commandRequest, FINDING, forwarded, SCAN_JSON, SCAN_OUTPUT } from "../support/user-filters.js";

const HANGS = `y${"x".repeat(60)}`;

/** A gateway whose one filter drops the progress of `scan`, and backtracks without end on HANGS. */
async function startWithFilter() {
  const pith = await startPith();
  const filter = { ...JSON.parse(SCAN_JSON)[0], rules: { dropPatterns: ["^Checking (?!lima)", "(x+)+y"] }, tests: [] };
  const body = { action: "install", format: "omniroute-json", content: JSON.stringify(filter) };
  await pith.client.call("importFilters", { body });
  return pith;
}

const send = (pith, request) => pith.send("/v1/messages", request);
const resultOf = ({ body }) => body.messages.at(-1).content[0].content;

/** Resolves once a worker has been handed a task. */
function nextTask() {
  const { promise, resolve } = Promise.withResolvers();
  const hook = createHook({ init: (_id, type) => type === "Piscina.Task" && resolve() }).enable();
  onTestFinished(() => void hook.disable());
  return promise;
}

test("a pattern that backtracks runs out of time once, and its result goes as it came", async () => {
  const pith = await startWithFilter();
  const output = `${SCAN_OUTPUT}\n${HANGS}`;
  const { skips } = await pith.recordOf(() => forwarded(pith, "/shop", output));
  expect(skips).toEqual([{ step: "all", reason: expect.stringMatching(/^the pipeline was stopped: it took over/) }]);
  expect(resultOf(pith.provider.last)).toBe(output);

  // The tester has no ledger. Another text must wait out the limit, and the same text, though sent later, overtakes it.
  const answered = [];
  const tryOn = async (text) =>
    answered.push((await pith.client.call("testFilters", { body: { command: "scan", text } })).text);
  await tryOn(output);
  const handed = nextTask();
  const other = tryOn(`${output}x`);
  await handed;
  await Promise.all([other, tryOn(output)]);
  expect(answered).toEqual([output, output, `${output}x`]);
});

test.each([
  ["a small job that hangs", HANGS],
  ["a large job that hangs", `${times(20_000, (at) => `Checking package ${at}`).join("\n")}\n${HANGS}`],
])("%s holds no other conversation, and its time-out ends no other's work", async (_, output) => {
  const pith = await startWithFilter();
  await pith.recordOf(() => forwarded(pith, "/shop"));
  const handed = nextTask();
  let hanging = true;
  const slow = send(pith, commandRequest("/shop", output)).finally(() => {
    hanging = false;
  });
  await handed;
  while (hanging) await forwarded(pith, "/shop");
  await slow;

  const results = pith.provider.requests.map(resultOf);
  expect(results.indexOf(output)).toBeGreaterThan(2);
  const filtered = `Checking lima\n${FINDING}\n12 packages scanned\n[pith: 11 lines left out of this view]`;
  expect(new Set(results)).toEqual(new Set([filtered, output]));
});
