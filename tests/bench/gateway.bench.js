// The delay that the built gateway adds, against a relay that only parses, serialises and forwards.
import { once } from "node:events";
import { median } from "es-toolkit";
import { nextResponse, open } from "../support/sockets.js";
import { ASK, anthropic } from "../support/wires.js";
import { onRig } from "./support/rig.js";
import { calls, SOURCE } from "./support/traffic.js";

const CHUNKS = 2000;
const LAUNCHES = 5;
const BOUNDS = { rtk: 1.5, lite: 2 };

/** Each body goes to every server in turn, so that all meet the same state of the machine. */
async function requestDelays({ startPith, startRelay, delayOf }) {
  const servers = { relay: await startRelay() };
  for (const defaultMode of Object.keys(BOUNDS)) {
    servers[defaultMode] = await startPith(defaultMode);
    await servers[defaultMode].configure({ defaultMode });
  }
  const delays = { relay: [], rtk: [], lite: [] };
  for (const call of calls("timed")) {
    for (const [name, server] of Object.entries(servers)) delays[name].push(await delayOf(server, call));
  }
  const relayed = median(delays.relay);
  return [
    { name: `the relay's median over ${delays.relay.length} ${SOURCE} requests`, value: relayed, unit: "ms" },
    ...Object.entries(BOUNDS).map(([mode, atMost]) => ({
      name: `mode ${mode} against the relay`,
      value: median(delays[mode]) / relayed,
      unit: "x",
      atMost,
    })),
  ];
}

async function chunkDelay({ provider }, url) {
  const answering = nextResponse(provider);
  const opening = open(url + anthropic.path, { body: anthropic.body([ASK]) });
  const upstream = await answering;
  upstream.writeHead(200, { "content-type": "text/event-stream" }).flushHeaders();
  const client = await opening;
  const [, , chunk] = anthropic.stream({ text: "a few words" }, {});
  const delays = [];
  while (delays.length < CHUNKS) {
    const start = performance.now();
    upstream.write(chunk);
    await once(client, "data");
    delays.push(performance.now() - start);
  }
  upstream.end();
  return median(delays);
}

/** On the store that the requests have filled. */
async function launchTime({ startPith }) {
  const launches = [];
  while (launches.length < LAUNCHES) {
    const start = performance.now();
    const pith = await startPith("rtk");
    await pith.client.call("health");
    launches.push(performance.now() - start);
    await pith.stop();
  }
  return median(launches);
}

export default () =>
  onRig(async (rig) => {
    const rows = await requestDelays(rig);
    const { url } = await rig.startPith("streaming");
    const added = (await chunkDelay(rig, url)) - (await chunkDelay(rig, rig.provider.url));
    return [
      ...rows,
      { name: "added to a streamed chunk", value: added, unit: "ms", atMost: 1 },
      { name: "from launch to the first answer", value: await launchTime(rig), unit: "ms", atMost: 1000 },
    ];
  });
