import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { times } from "../../support/results.js";
import { nextResponse, open } from "../../support/sockets.js";
import { ASK, anthropic, chat } from "../../support/wires.js";

const LARGE_BYTES = 10_000_000;

/** The longest that a stream's chunk takes while `work` runs. */
export async function longestPause({ provider }, server, work) {
  const { respond } = provider;
  const answering = nextResponse(provider);
  const opening = open(server.url + anthropic.path, { body: anthropic.body([ASK]) });
  const upstream = await answering;
  provider.respond = respond;
  upstream.write(": open\n\n");
  const client = await opening;
  await once(client, "data");

  let done = false;
  const working = work().finally(() => {
    done = true;
  });
  let longest = 0;
  while (!done) {
    const start = performance.now();
    upstream.write(": ping\n\n");
    await once(client, "data");
    longest = Math.max(longest, performance.now() - start);
    await sleep(1);
  }
  await working;
  const recorded = server.nextRecord?.();
  upstream.end();
  await recorded;
  return longest;
}

/** The same while a 10 MB result passes. */
export function besideLarge(rig, server, label) {
  const line = (at) => `copied record ${at} of the orders table to the archive in the north region`;
  const output = times(LARGE_BYTES / line(99_999).length, line).join("\n");
  const bytes = Buffer.from(JSON.stringify(chat.body([{ user: label }, { id: "large", command: "./copy", output }])));
  return longestPause(rig, server, () => rig.delayOf(server, { path: chat.path, bytes }));
}
