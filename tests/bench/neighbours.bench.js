// What a 5 MB result costs the small requests of other conversations, with a user's filter and without.
import { median } from "es-toolkit";
import { writeTree } from "../support/files.js";
import { times } from "../support/results.js";
import { commandRequest, SCAN_OUTPUT, SCAN_TOML } from "../support/user-filters.js";
import { onRig } from "./support/rig.js";

const ROUNDS = 7;
const ALONE = 40;
const LARGE = times(100_000, (at) => `Checking package ${at} of the lock file for advisories`).join("\n");

async function timed({ url }, output) {
  const body = JSON.stringify(commandRequest("/shop", output));
  const start = performance.now();
  await (await fetch(`${url}/v1/messages`, { method: "POST", body })).arrayBuffer();
  return performance.now() - start;
}

async function round(pith) {
  const [alone, beside] = [[], []];
  while (alone.length < ALONE) alone.push(await timed(pith, SCAN_OUTPUT));
  let passed = false;
  const passing = timed(pith, LARGE).finally(() => {
    passed = true;
  });
  while (!passed) beside.push(await timed(pith, SCAN_OUTPUT));
  await passing;
  // Counting the large result goes on after its answer, and must not weigh on the next round.
  while (!(await pith.nextRecord())[0].match(/"originalTokens":\d{6}/));
  return { alone: median(alone), beside: median(beside), longest: Math.max(...beside) };
}

export default () =>
  onRig(async ({ startPith }) => {
    const gateways = [await startPith("filter"), await startPith("plain")];
    writeTree(gateways[0].dataDir, { "rtk/filters.toml": SCAN_TOML });
    const rounds = gateways.map(() => []);
    while (rounds[0].length < ROUNDS) for (const [at, pith] of gateways.entries()) rounds[at].push(await round(pith));
    const [filter, plain] = rounds.map((own) => (figure) => median(own.map((figures) => figures[figure])));
    const row = (name, own, against) => ({
      name: name.replace("()", `(${own.toFixed(1)} ms)`),
      value: own / against,
      unit: "x",
      atMost: 2,
    });
    return [
      // What sharing the processor costs, on a machine with few cores.
      {
        name: "with no filter, a small request beside a 5 MB result against alone",
        value: plain("beside") / plain("alone"),
        unit: "x",
      },
      row(
        "with a user's filter, a small request beside a 5 MB result () against alone",
        filter("beside"),
        filter("alone"),
      ),
      row("the same () against one beside it with no filter", filter("beside"), plain("beside")),
      row("the slowest one beside it () against the slowest with no filter", filter("longest"), plain("longest")),
    ];
  });
