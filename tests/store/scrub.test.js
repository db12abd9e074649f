import { mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { Archive } from "../../src/main/records/archive.ts";
import { DATABASE_FILE, memoryDatabase, openDatabase } from "../../src/main/store/database.ts";
import { Documents } from "../../src/main/store/documents.ts";
import { ledgerEntries } from "../../src/main/store/ledger-entries.ts";
import { inSlices } from "../../src/main/store/long-jobs.ts";
import { emptyTables, scrub } from "../../src/main/store/scrub.ts";
import { scratchDir, startPith } from "../support/gateway.js";
import { recordWith, viewWith } from "../support/records.js";
import { times } from "../support/results.js";
import { ASK, chat, talk, testRun } from "../support/wires.js";

const fileIn = (dataDir) => join(dataDir, DATABASE_FILE);
const isOnDisk = (dataDir, text) =>
  readdirSync(dataDir).some(
    (name) => name.startsWith(DATABASE_FILE) && readFileSync(join(dataDir, name)).includes(text),
  );
const entryOf = (conversation, sentAt = 1) => ({
  conversation,
  parent: null,
  head: conversation,
  length: 1,
  sentAt,
  sealed: Buffer.from(conversation),
});

/** A store in which every row but the settings' says "walrus". */
function openFilled(dataDir = scratchDir()) {
  const { db } = openDatabase(dataDir);
  onTestFinished(() => void db.close());
  const archive = new Archive(db, () => ({ requestDays: 90, historyDays: 7 }));
  const entries = ledgerEntries(db);
  new Documents(db, "combos").set("kept", "narwhal");
  db.transaction(() =>
    times(2000, (at) => {
      const name = `walrus ${at}`;
      archive.add(recordWith({ conversation: name, project: "/walrus" }), [viewWith({ before: name })]);
      entries.add(entryOf(name));
    }),
  )();
  return { db, dataDir, archive, entries };
}

const schemaOf = (db) => db.prepare("SELECT type, name, sql FROM sqlite_schema ORDER BY name").all();

test("an erase leaves a small, sound store with its schema, its settings and its count of ids", async () => {
  const { db, dataDir, entries } = openFilled();
  emptyTables(db);
  await scrub(db, dataDir);
  expect([isOnDisk(dataDir, "walrus"), isOnDisk(dataDir, "narwhal")]).toEqual([false, true]);
  expect(statSync(fileIn(dataDir)).size).toBeLessThan(300_000);
  expect(db.pragma("integrity_check", { simple: true })).toBe("ok");
  expect(schemaOf(db)).toEqual(schemaOf(memoryDatabase()));
  expect([entries.hasLostAny(), entries.add(entryOf("new"))]).toEqual([true, 2001]);
  expect(() => db.exec("PRAGMA writable_schema = ON; DELETE FROM sqlite_schema")).toThrow("may not be modified");
});

test("whatever is written while the file is scrubbed stays", async () => {
  const { db, dataDir, archive } = openFilled();
  emptyTables(db);
  let done = false;
  const scrubbing = scrub(db, dataDir).finally(() => {
    done = true;
  });
  let added = 0;
  for (; !done; await nextTurn()) archive.add(recordWith({ turn: ++added }), []);
  await scrubbing;
  expect(added).toBeGreaterThan(1);
  expect(db.prepare("SELECT count(*) FROM requests").pluck().get()).toBe(added);
  expect(isOnDisk(dataDir, "walrus")).toBe(false);
});

test("conversations that begin during an erase are served, recorded and replayed", async () => {
  const dataDir = scratchDir();
  openFilled(dataDir).db.close();
  const pith = await startPith({ dataDir });
  const recorded = async () => (await pith.client.call("listRequests", { query: { limit: 200 } })).requests;
  const erasing = pith.client.call("eraseEverything");
  while ((await recorded()).length);
  const conversations = times(5, (at) => [{ user: `Task ${at}.` }, testRun(`m${at}`)]);
  const sent = [];
  for (const steps of conversations) sent.push((await talk(pith, chat, steps)).results[0]);
  await erasing;
  await pith.restart();
  await pith.configure({ defaultMode: "off" });
  expect(await recorded()).toHaveLength(5);
  for (const [at, steps] of conversations.entries()) {
    expect(sent[at]).not.toBe(steps[1].output);
    expect((await talk(pith, chat, [...steps, { answer: "ok" }, ASK])).results).toEqual([sent[at]]);
  }
  expect(isOnDisk(dataDir, "walrus")).toBe(false);
});

test("an erase that was cut short is finished at the next start, and is no damage", () => {
  const { db, dataDir, entries } = openFilled();
  emptyTables(db);
  entries.add(entryOf("later"));
  db.close();
  expect(isOnDisk(dataDir, "walrus")).toBe(true);
  const reopened = openDatabase(dataDir);
  expect(reopened.problem).toBeUndefined();
  expect(["walrus", "narwhal", "later"].map((text) => isOnDisk(dataDir, text))).toEqual([false, true, true]);
  expect(reopened.db.pragma("integrity_check", { simple: true })).toBe("ok");
  reopened.db.close();
});

test("an erase that fails on a full disk changes nothing", () => {
  const { db, archive } = openFilled();
  db.exec("VACUUM; PRAGMA max_page_count = 1");
  expect(() => emptyTables(db)).toThrow("full");
  expect(archive.requests.page({}, 5).requests).toHaveLength(5);
  expect(db.pragma("integrity_check", { simple: true })).toBe("ok");
});

test("an erase says so when the file could not be opened", async () => {
  const dataDir = scratchDir();
  mkdirSync(fileIn(dataDir));
  const pith = await startPith({ dataDir });
  await expect(pith.client.call("eraseEverything")).rejects.toThrow("its data remains");
});

test("a long sweep lets others in, and spares a conversation that is taken up meanwhile", async () => {
  const { db, entries } = openFilled();
  const left = () => db.prepare("SELECT DISTINCT conversation FROM ledger_entries").pluck().all();
  const sweeping = inSlices(db, entries.pruning(2, Number.MAX_SAFE_INTEGER));
  await nextTurn();
  const [resumed] = left();
  entries.add(entryOf(resumed, 3));
  await sweeping;
  expect(left()).toEqual([resumed]);
  expect(db.prepare("SELECT count(*) FROM ledger_entries").pluck().get()).toBe(2);
  expect(db.pragma("wal_autocheckpoint", { simple: true })).toBe(1000);
});
