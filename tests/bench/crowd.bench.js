// Two hundred long conversations that take turns, so that none finds its last request still at hand.
import { setTimeout as sleep } from "node:timers/promises";
import { median } from "es-toolkit";
import { countTokens } from "../../src/main/accounting/tokenizer.ts";
import { times } from "../support/results.js";
import { WIRES } from "../support/wires.js";
import { onRig, residentMb } from "./support/rig.js";
import { madeUpSteps } from "./support/traffic.js";

const CONVERSATIONS = 200;
const TOKENS = 100_000;
/** Whole cycles of the made-up steps, of which every fourth is a noisy command. */
const ROUNDS = 12;
/** After this the worker that shortened the whole histories has ended. */
const IDLE_MS = 11_000;

function stepsToReach(tokens) {
  let [count, size] = [0, 0];
  for (const { output = "" } of madeUpSteps(400, "size")) {
    size += countTokens(output);
    if (size < tokens) count++;
  }
  return count + 1;
}

export default () =>
  onRig(async ({ startPith, startRelay, delayOf }) => {
    const opening = stepsToReach(TOKENS);
    const steps = madeUpSteps(opening + ROUNDS, "it");
    const servers = [await startRelay(), await startPith("crowd")];
    const delays = servers.map(() => []);
    const sizes = [];
    for (let round = 0; round <= ROUNDS; round++) {
      const bodies = WIRES.slice(0, 4).map((wire) => [
        wire,
        JSON.stringify(wire.body(steps.slice(0, opening + round))),
      ]);
      for (const id of times(CONVERSATIONS, Number)) {
        const [{ path }, body] = bodies[id % bodies.length];
        const bytes = Buffer.from(body.replace("Mend it", `Mend ${id}`).replace(/\bv(?=\d+_)/g, `c${id}`));
        for (const [at, server] of servers.entries()) {
          const delay = await delayOf(server, { path, bytes });
          // The first round brings each whole history at once, which a live conversation never does.
          if (round) delays[at].push(delay);
        }
      }
      sizes.push(residentMb(servers[1]));
      if (!round) await sleep(IDLE_MS);
    }
    const [relayed, own] = delays.map(median);
    return [
      { name: "resident just after all came whole", value: sizes[0], unit: "MB" },
      {
        name: `resident with ${CONVERSATIONS} conversations of ${TOKENS} tokens`,
        value: Math.max(...sizes.slice(1)),
        unit: "MB",
        atMost: 350,
      },
      { name: "their median delay, against the relay", value: own / relayed, unit: "x", atMost: 1.5 },
    ];
  });
