// How the built gateway's delay grows with the request, and what a large one does to the streams beside it.
import { mean, median } from "es-toolkit";
import { MODES } from "../../src/shared/settings/modes.ts";
import { chat } from "../support/wires.js";
import { wordyPrompts } from "../support/wordy.js";
import { besideLarge } from "./support/pauses.js";
import { onRig } from "./support/rig.js";
import { madeUpSteps } from "./support/traffic.js";

const ROUNDS = 5;
const TIMED_TURNS = 40;

const callOf = (steps) => ({ path: chat.path, bytes: Buffer.from(JSON.stringify(chat.body(steps))) });

/** A conversation that the gateway has never seen, so that all of it is new: results, and prose between them. */
function unseen(results, name) {
  const prose = wordyPrompts("en");
  const talkAt = (at) => [{ answer: prose[at % prose.length] }, { user: prose[(at + 1) % prose.length] }];
  return callOf(madeUpSteps(results, name).flatMap((step, at) => (at % 5 === 4 ? [step, ...talkAt(at)] : step)));
}

/** Ten small requests stand around each large one, so that both sizes meet as much noise and garbage collection. */
async function bySize({ delayOf }, pith, defaultMode) {
  await pith.configure({ defaultMode });
  let sent = 0;
  async function meanDelay(results, count) {
    const delays = [];
    while (delays.length < count) delays.push(await delayOf(pith, unseen(results, `${defaultMode} ${sent++}`)));
    return mean(delays);
  }
  // Compiling the mode's code would count as the small requests' time.
  await meanDelay(100, 3);
  const [large, ratios] = [[], []];
  while (ratios.length < ROUNDS) {
    const before = await meanDelay(100, 5);
    large.push(await meanDelay(1000, 1));
    ratios.push(large.at(-1) / mean([before, await meanDelay(100, 5)]));
  }
  const name = `mode ${defaultMode}: 1,000 new results (${Math.round(median(large))} ms) against 100`;
  return { name, value: median(ratios), unit: "x", atMost: 12 };
}

async function byLength({ delayOf }, pith) {
  await pith.configure({ defaultMode: "rtk" });
  const conversations = [100, 1000].map((results) => ({ steps: madeUpSteps(results, `${results} long`), delays: [] }));
  for (let left = TIMED_TURNS; left > 0; left--) {
    // The same few results are the new ones in both.
    const added = { ...conversations[0].steps[left], id: `late_${left}` };
    for (const { steps, delays } of conversations) {
      steps.push(added);
      delays.push(await delayOf(pith, callOf(steps)));
    }
  }
  const [short, long] = conversations.map(({ delays }) => median(delays));
  return {
    name: `a turn after 2,000 messages (${Math.round(long)} ms) against one after 200`,
    value: long / short,
    unit: "x",
    atMost: 10,
  };
}

async function stalls(rig, pith) {
  const relay = await rig.startRelay();
  const [own, relayed] = [[], []];
  for (let round = 0; round < 5; round++) {
    own.push(await besideLarge(rig, pith, `Round ${round}.`));
    relayed.push(await besideLarge(rig, relay, `Round ${round}.`));
  }
  const name = `a stream's longest pause beside a 10 MB result (${Math.round(median(own))} ms), against the relay's`;
  return { name, value: median(own) / median(relayed), unit: "x", atMost: 2 };
}

export default () =>
  onRig(async (rig) => {
    const pith = await rig.startPith("scaling");
    const rows = [];
    for (const mode of MODES) rows.push(await bySize(rig, pith, mode));
    return [...rows, await byLength(rig, pith), await stalls(rig, pith)];
  });
