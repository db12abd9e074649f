// What erasing, sweeping and exporting a full store do to a stream, against what a 10 MB result does to it.
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { closeSync, copyFileSync, fsyncSync, mkdirSync, openSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { median } from "es-toolkit";
import { Events } from "../../src/main/events.ts";
import { Archive } from "../../src/main/records/archive.ts";
import { DATABASE_FILE, openDatabase } from "../../src/main/store/database.ts";
import { ledgerEntries } from "../../src/main/store/ledger-entries.ts";
import { SettingsStore } from "../../src/main/store/settings.ts";
import { DAY_MS } from "../../src/main/time.ts";
import { viewWith } from "../support/records.js";
import { open } from "../support/sockets.js";
import { besideLarge, longestPause } from "./support/pauses.js";
import { onRig } from "./support/rig.js";
import { fill } from "./support/stores.js";

const RECORDS = 200_000;
const CONVERSATIONS = 8000;
const ROUNDS = 3;
/** The gateway's first sweep begins 10 s after its start. */
const SWEPT_AFTER_MS = 11_000;

/** The most records that Pith keeps, with about 200 MB of ledger and 100 MB of history. */
async function writeStore(dataDir) {
  mkdirSync(dataDir);
  const { db } = openDatabase(dataDir);
  const settings = new SettingsStore(db, new Events(), {});
  settings.updateGateway({ retention: { historyDays: 31 } }, () => {});
  const text = (index) => (index % 10 ? [] : [viewWith({ before: `${index} ${"a line of output\n".repeat(300)}` })]);
  const archive = new Archive(db, () => settings.gateway.retention);
  fill(db, archive, RECORDS, text);
  await archive.sweep(Date.now());
  const entries = ledgerEntries(db);
  db.transaction(() => {
    for (let at = 0; at < RECORDS; at++) {
      const conversation = Math.floor((at / RECORDS) * CONVERSATIONS);
      const sentAt = Math.round(Date.now() - 29 * DAY_MS * (1 - at / RECORDS));
      const head = randomBytes(16).toString("hex");
      entries.add({ conversation: `${conversation}`, parent: null, head, length: 1, sentAt, sealed: randomBytes(700) });
    }
  })();
  db.close();
  return join(dataDir, DATABASE_FILE);
}

const JOBS = {
  "an erase": (pith) => pith.client.call("eraseEverything"),
  async "a sweep that drops 29 days of 30"(pith) {
    const retention = { requestDays: 1, ledgerDays: 1, historyDays: 1 };
    await pith.client.call("putGatewaySettings", { body: { retention } });
    await sleep(SWEPT_AFTER_MS);
    const journal = join(pith.dataDir, `${DATABASE_FILE}-wal`);
    while (Date.now() - statSync(journal).mtimeMs < 1000) await sleep(200);
  },
  async "its exports"(pith) {
    // The last one matches no record, so it looks at many for one page.
    for (const query of ["format=csv", "format=json", "format=csv&agent=agent-1&project=/nowhere"]) {
      const response = await open(`${pith.url}/api/export/requests?${query}`);
      if (response.statusCode !== 200) throw new Error(`The export got ${response.statusCode}.`);
      await once(response.resume(), "end");
    }
  },
};

export default () =>
  onRig(async (rig) => {
    const store = await writeStore(join(rig.root, "full"));
    const empty = await rig.startPith("empty");
    const rows = [];
    for (const [job, run] of Object.entries(JOBS)) {
      const [own, large] = [[], []];
      while (own.length < ROUNDS) {
        const copy = join(rig.root, "copy/data", DATABASE_FILE);
        mkdirSync(join(copy, ".."), { recursive: true });
        copyFileSync(store, copy);
        // A store in use has long been on the disk.
        const descriptor = openSync(copy, "r+");
        fsyncSync(descriptor);
        closeSync(descriptor);
        const pith = await rig.startPith("copy");
        own.push(await longestPause(rig, pith, () => run(pith)));
        await pith.kill();
        rmSync(pith.dataDir, { recursive: true });
        large.push(await besideLarge(rig, empty, `${job}, round ${own.length}.`));
      }
      const name = `200,000 records: a stream's longest pause during ${job} (${Math.round(median(own))} ms), against beside a 10 MB result`;
      rows.push({ name, value: median(own) / median(large), unit: "x", atMost: 1 });
    }
    return rows;
  });
