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

/** Plays recordings through a fresh gateway. Gives the harness's figures, and the gateway's own totals. */
export async function replayed({ settings, only = "", newest = false }) {
  const modules = ["gateway", "recordings", "score"].map((name) => import(pathToFileURL(`${TOOLS}/${name}.mjs`)));
  const harness = Object.assign({}, ...(await Promise.all(modules)));
  let pending;
  const gateway = await harness.startGateway((_request, bytes, response) => {
    const { api, request, answer, receive } = pending;
    const body = harness.reply(api, request.model, answer, receive(JSON.parse(bytes)));
    response.setHeader("content-type", "application/json").end(JSON.stringify(body));
  });
  const totals = async () => JSON.parse((await gateway.call("GET", "/api/analytics/spend")).text).total;
  try {
    await gateway.configure(settings);
    const scores = [];
    let clock = 0;
    for (const recording of harness.loadRecordings(RECORDINGS, { newest })) {
      if (!recording.id.startsWith(only)) continue;
      const score = await harness.scoreRecording(recording, async (call) => {
        pending = call;
        const headers = { ...harness.credentials(call.api, call.subscription), "x-yardstick-clock": clock + call.at };
        const { status, text } = await gateway.call("POST", harness.ROUTES[call.api], call.request, headers);
        if (status !== 200) throw new Error(`${status}: ${text}`);
        return 0;
      });
      scores.push(score);
      clock += recording.calls.at(-1).at + BREAK_S;
    }
    const billed = harness.summarize(scores);
    // The last call is recorded after its reply.
    for (let tries = 0; tries < 1000; tries++) {
      const reported = await totals();
      if (reported.requests === billed.calls) return { billed, reported };
    }
    throw new Error("Not every call was recorded.");
  } finally {
    await gateway.stop();
  }
}
