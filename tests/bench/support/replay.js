// The recordings, and the harness that bills them, lie outside this repository.
import { existsSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { packagePath } from "../../../src/main/paths.ts";

export const RECORDINGS = packagePath("../shared/recordings");
const TOOLS = packagePath("../shared/tools/yardstick");
/** Long enough for every cache of one recording to be gone before the next. */
const BREAK_S = 6 * 3600;

export function hasRecordings() {
  if (!existsSync(TOOLS)) console.log("  skipped: the recordings are not here");
  return existsSync(TOOLS);
}

/**
 * Plays recordings through a fresh gateway. Gives the harness's figures, and the gateway's own totals. Claude's cache
 * lasts an hour under a `subscription`, and five minutes with a key. `afterEach` is called once a recording is recorded.
 */
export async function replayed({ settings, only = "", newest = false, subscription, afterEach }) {
  const modules = ["gateway", "recordings", "score"].map((name) => import(pathToFileURL(`${TOOLS}/${name}.mjs`)));
  const harness = Object.assign({}, ...(await Promise.all(modules)));
  let pending;
  const gateway = await harness.startGateway((_request, bytes, response) => {
    const { api, request, answer, receive } = pending;
    const body = harness.reply(api, request.model, answer, receive(JSON.parse(bytes)));
    response.setHeader("content-type", "application/json").end(JSON.stringify(body));
  });
  const totals = async () => JSON.parse((await gateway.call("GET", "/api/analytics/spend")).text).total;
  // The last call is recorded after its reply.
  async function recorded({ calls }) {
    for (let tries = 0; tries < 1000; tries++) {
      const reported = await totals();
      if (reported.requests === calls) return reported;
    }
    throw new Error("Not every call was recorded.");
  }
  try {
    await gateway.configure(settings);
    const scores = [];
    let clock = 0;
    for (const recording of harness.loadRecordings(RECORDINGS, { newest })) {
      if (!recording.id.startsWith(only)) continue;
      recording.subscription = subscription ?? recording.subscription;
      const score = await harness.scoreRecording(recording, async (call) => {
        pending = call;
        const headers = { ...harness.credentials(call.api, call.subscription), "x-yardstick-clock": clock + call.at };
        const { status, text } = await gateway.call("POST", harness.ROUTES[call.api], call.request, headers);
        if (status !== 200) throw new Error(`${status}: ${text}`);
        return 0;
      });
      scores.push(score);
      if (afterEach) await recorded(harness.summarize(scores)).then(() => afterEach(score, gateway));
      clock += recording.calls.at(-1).at + BREAK_S;
    }
    const billed = harness.summarize(scores);
    return { billed, reported: await recorded(billed) };
  } finally {
    await gateway.stop();
  }
}
