// Whether recording and reading cost the same with many requests stored as with few, and redaction is linear.
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { median } from "es-toolkit";
import { Archive } from "../../src/main/records/archive.ts";
import { exportCsv } from "../../src/main/records/export.ts";
import { redact } from "../../src/main/redact.ts";
import { openDatabase } from "../../src/main/store/database.ts";
import { RANGES, recordEndpoints } from "../../src/shared/api/records.ts";
import { startProvider } from "../support/provider.js";
import { recordWith } from "../support/records.js";
import { BUILT, servePith } from "../support/served.js";
import { fill } from "./support/stores.js";

const FEW = 2000;
const MANY = 200_000;
const FILTERS = [
  {},
  { agent: "agent-0" },
  { project: "/projects/0" },
  { agent: "agent-0", project: "/projects/0" },
  { agent: "agent-0", project: "/projects/unused" },
  { conversation: "conversation-0" },
];
const AWKWARD = [
  "key=",
  'token:"',
  'token=\\"',
  "Bearer ",
  "://a:",
  "eyJ-",
  "sk-",
  " ",
  "a",
  "-----END PRIVATE KEY-----",
];

/** Time on the processor, which other programs do not inflate. */
function cpuMs() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

function msOf(act, runs = 31) {
  const times = Array.from({ length: runs }, () => {
    const start = cpuMs();
    act();
    return cpuMs() - start;
  });
  return median(times);
}

/** The median times of two servers for one query, asked in turn so that both meet the same load. */
async function timesOf(servers, name, query) {
  const times = servers.map(() => []);
  for (let run = 0; run < 41; run++) {
    for (const [at, { url }] of servers.entries()) {
      const start = performance.now();
      const response = await fetch(`${url}${recordEndpoints[name].path}?${new URLSearchParams(query)}`);
      if (!response.ok) throw new Error(await response.text());
      await response.arrayBuffer();
      times[at].push(performance.now() - start);
    }
  }
  return times.map(median);
}

/** Of every period under every filter, the one that slows most. */
async function liveRows(servers) {
  const times = { "Live's figures": [], "Live's list": [] };
  for (const query of Object.keys(RANGES).flatMap((range) => FILTERS.map((filter) => ({ ...filter, range })))) {
    times["Live's figures"].push(await timesOf(servers, "getOverview", query));
    // A page is as long for both, since the small store has not always a whole one.
    const { requests } = await servers[0].client.call("listRequests", { query: { ...query, limit: 200 } });
    times["Live's list"].push(await timesOf(servers, "listRequests", { ...query, limit: requests.length || 1 }));
  }
  return Object.entries(times).flatMap(([name, pairs]) => [
    { name: `${name}, 200,000 stored, at the slowest`, value: Math.max(...pairs.map(([, many]) => many)), unit: "ms" },
    {
      name: `${name}, against 2,000 stored, at the worst`,
      value: Math.max(...pairs.map(([few, many]) => many / few)),
      unit: "x",
      atMost: 2,
    },
  ]);
}

async function pausesOfExport(requests) {
  const pauses = [];
  let last = cpuMs();
  for await (const _page of exportCsv(requests, {})) {
    if (pauses.push(cpuMs() - last) > 100) break;
    last = cpuMs();
  }
  return pauses;
}

export default async function measure() {
  const root = mkdtempSync(join(tmpdir(), "pith-bench-"));
  const servers = [];
  const provider = await startProvider();
  try {
    const stores = [];
    for (const count of [FEW, MANY]) {
      const dataDir = join(root, `${count}`, "data");
      mkdirSync(dataDir, { recursive: true });
      const { db } = openDatabase(dataDir);
      const archive = new Archive(db, () => ({ requestDays: 90, historyDays: 0 }));
      fill(db, archive, count);
      const exportMs = median(await pausesOfExport(archive.requests));
      stores.push({ exportMs, addMs: msOf(() => archive.add(recordWith(), [])) });
      db.close();
      servers.push(await servePith(join(root, `${count}`), provider.url, { entry: BUILT }));
    }
    const [few, many] = stores;
    const redacting = (size) => {
      const texts = AWKWARD.map((piece) => piece.repeat(size / piece.length));
      return msOf(() => texts.map(redact), 3);
    };
    return [
      ...(await liveRows(servers)),
      { name: "adding a record, 200,000 stored", value: many.addMs, unit: "ms" },
      { name: "adding a record, against 2,000 stored", value: many.addMs / few.addMs, unit: "x", atMost: 3 },
      { name: "an export's median turn on the thread", value: many.exportMs, unit: "ms" },
      { name: "redacting 1 MB against 100 KB", value: redacting(1e6) / redacting(1e5), unit: "x", atMost: 25 },
    ];
  } finally {
    await Promise.all(servers.map((server) => server.kill()));
    provider.close();
    rmSync(root, { recursive: true });
  }
}
