// Whether recording and reading cost the same with many requests stored as with few, and redaction is linear.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { median } from "es-toolkit";
import { Archive } from "../../src/main/records/archive.ts";
import { exportCsv } from "../../src/main/records/export.ts";
import { overviewOf } from "../../src/main/records/overview.ts";
import { redact } from "../../src/main/redact.ts";
import { openDatabase } from "../../src/main/store/database.ts";
import { recordWith } from "../support/records.js";
import { fill } from "./support/stores.js";

const FEW = 10_000;
const MANY = 100_000;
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

const timesOf = ({ sums, requests }, add) => ({
  overview: msOf(() => [overviewOf(sums, "30d", {}, Date.now()), requests.conversations({})]),
  "a filtered page": msOf(() => requests.page({ agent: "agent-1", project: "/projects/2" }, 100)),
  "adding a record": msOf(add),
});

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
  const dataDir = mkdtempSync(join(tmpdir(), "pith-bench-"));
  const { db } = openDatabase(dataDir);
  try {
    const archive = new Archive(db, () => ({ requestDays: 90, historyDays: 0 }));
    const timesAfter = async (count) => {
      fill(db, archive, count);
      await archive.sweep(Date.now());
      return timesOf(archive, () => archive.add(recordWith(), []));
    };
    const few = await timesAfter(FEW);
    const many = await timesAfter(MANY - FEW);
    const redacting = (size) => {
      const texts = AWKWARD.map((piece) => piece.repeat(size / piece.length));
      return msOf(() => texts.map(redact), 3);
    };
    return [
      ...Object.keys(many).flatMap((name) => [
        { name: `${name}, 100,000 stored`, value: many[name], unit: "ms" },
        { name: `${name}, against 10,000 stored`, value: many[name] / few[name], unit: "x", atMost: 3 },
      ]),
      {
        name: "an export's median turn on the thread",
        value: median(await pausesOfExport(archive.requests)),
        unit: "ms",
      },
      { name: "redacting 1 MB against 100 KB", value: redacting(1e6) / redacting(1e5), unit: "x", atMost: 25 },
    ];
  } finally {
    db.close();
    rmSync(dataDir, { recursive: true });
  }
}
