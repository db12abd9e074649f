// The delay that the built gateway adds, against a relay that only parses, serialises and forwards.
import { once } from "node:events";
import { median } from "es-toolkit";
import { writeTree } from "../support/files.js";
import { nextResponse, open } from "../support/sockets.js";
import { SCAN_TOML } from "../support/user-filters.js";
import { ASK, anthropic } from "../support/wires.js";
import { onRig } from "./support/rig.js";
import { calls, SOURCE } from "./support/traffic.js";

const CHUNKS = 2000;
const LAUNCHES = 5;
const SETUPS = [
  { name: "the default mode", atMost: 1.2 },
  { name: "mode lite", defaultMode: "lite", atMost: 1.2 },
  { name: "mode aggressive", defaultMode: "aggressive", atMost: 1.5 },
  // Users' patterns run on a worker.
  { name: "the default mode with a user's filter", files: { "rtk/filters.toml": SCAN_TOML }, atMost: 1.5 },
];

const p99 = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length * 0.99)];

/** Each body goes to every server in turn, so that all meet the same state of the machine. */
async function requestDelays({ startPith, startRelay, delayOf }) {
  const servers = [await startRelay()];
  for (const { name, defaultMode, files = {} } of SETUPS) {
    const pith = await startPith(name);
    writeTree(pith.dataDir, files);
    await pith.configure({ defaultMode });
    servers.push(pith);
  }
  let checkpoints = 0;
  servers[1].lines.on("record", (line) => {
    if (JSON.parse(line).checkpoint) checkpoints++;
  });
  const delays = servers.map(() => []);
  for (const call of calls("timed")) {
    for (const [at, server] of servers.entries()) delays[at].push(await delayOf(server, call));
  }
  await Promise.all(servers.map((server) => server.stop()));
  const [relayed, ...own] = delays.map(median);
  return [
    { name: `the relay's median over ${delays[0].length} ${SOURCE} requests`, value: relayed, unit: "ms" },
    ...SETUPS.map(({ name, atMost }, at) => ({
      name: `${name}, against the relay`,
      value: own[at] / relayed,
      unit: "x",
      atMost,
    })),
    {
      name: `the default mode's p99, with ${checkpoints} checkpoints, against the relay's`,
      value: p99(delays[1]) / p99(delays[0]),
      unit: "x",
      atMost: 3,
    },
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
    const pith = await startPith(SETUPS[0].name);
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
