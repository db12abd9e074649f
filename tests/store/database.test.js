import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { DATABASE_FILE, SCHEMA_VERSION } from "../../src/main/store/database.ts";
import { scratchDir, startPith } from "../support/gateway.js";
import { startProvider } from "../support/provider.js";
import { servePith } from "../support/served.js";
import { ask } from "../support/sockets.js";
import { ASK, chat, talk, testRun } from "../support/wires.js";

const run = testRun("cart");
const fileOf = ({ dataDir }) => join(dataDir, DATABASE_FILE);
const problemsOf = async ({ client }) => (await client.call("getStatus")).problems;
const modeOf = async ({ client }) => (await client.call("getSettings")).defaultMode;

function using(pith, work) {
  const db = new Database(fileOf(pith));
  try {
    return work(db);
  } finally {
    db.close();
  }
}

// Each fixture holds these settings, a combo, and the two requests of this conversation. Each released version has one.
const SAVED = [{ user: "Run it." }, { id: "first", command: "./run", output: "\x1b[32mready\x1b[0m\n" }];

test.each([1, 2])("a database of version %d opens whole", async (version) => {
  const dataDir = scratchDir();
  copyFileSync(join(import.meta.dirname, `../fixtures/databases/${version}.db`), fileOf({ dataDir }));
  expect(using({ dataDir }, (db) => db.pragma("user_version", { simple: true }))).toBe(version);
  const pith = await startPith({ dataDir });
  expect(await problemsOf(pith)).toEqual([]);
  expect(await pith.client.call("getSettings")).toMatchObject({ defaultMode: "lite", autoTriggerTokens: 123_456 });
  expect((await pith.client.call("getCombo", { params: { id: "kept" } })).name).toBe("Kept");
  expect((await pith.client.call("listRequests", { query: {} })).requests).toHaveLength(version < 2 ? 0 : 2);
  await pith.configure({ defaultMode: "off" });
  expect((await talk(pith, chat, [...SAVED, run])).results).toEqual(["ready\n", run.output]);
});

test("a database from a newer version is refused, and not touched", async () => {
  const pith = await startPith();
  let before;
  const starting = pith.restart(() => {
    using(pith, (db) => db.pragma(`user_version = ${SCHEMA_VERSION + 1}`));
    before = readFileSync(fileOf(pith));
  });
  await expect(starting).rejects.toThrow(/is from a newer Pith.*Update Pith/);
  expect(readFileSync(fileOf(pith)).equals(before)).toBe(true);
});

function ledgerPage(db) {
  const size = db.pragma("page_size", { simple: true });
  const page = db.prepare("SELECT rootpage FROM sqlite_schema WHERE name = 'ledger_entries'").pluck().get();
  return [(page - 1) * size, page * size];
}

test.each([
  { damage: "its header", range: () => [0, 100], mode: "balanced", says: "the defaults again" },
  { damage: "a page of the ledger", range: ledgerPage, mode: "lite", says: "settings were kept" },
])("a database with damage in $damage is set aside as it is, and traffic goes on", async ({ range, mode, says }) => {
  const pith = await startPith({ settings: { defaultMode: "lite" } });
  await talk(pith, chat, [ASK, run]);
  let damaged;
  await pith.restart(() => {
    damaged = readFileSync(fileOf(pith)).fill(0xaa, ...using(pith, range));
    writeFileSync(fileOf(pith), damaged);
  });
  const aside = readdirSync(pith.dataDir).find((name) => /damaged-\d+$/.test(name));
  expect(readFileSync(join(pith.dataDir, aside)).equals(damaged)).toBe(true);
  expect(await problemsOf(pith)).toEqual([expect.stringMatching(`${aside}.*${says}`)]);
  expect(await modeOf(pith)).toBe(mode);
  expect((await talk(pith, chat, [ASK, run])).results[0].length).toBeLessThan(run.output.length);
});

test("a database that cannot be opened gives way to memory, and says so", async () => {
  const dataDir = scratchDir();
  mkdirSync(fileOf({ dataDir }));
  const pith = await startPith({ dataDir });
  expect(await problemsOf(pith)).toEqual([expect.stringContaining("nothing is saved")]);
  expect((await talk(pith, chat, [ASK, run])).results[0].length).toBeLessThan(run.output.length);
});

/** A limit on the size of files stands in for the end of the disk: writes past it fail in the same calls. */
async function onSmallDisk() {
  const root = scratchDir();
  const provider = await startProvider();
  onTestFinished(provider.close);
  return async (fileBlocks) => {
    const pith = await servePith(root, provider.url, { fileBlocks });
    onTestFinished(pith.kill);
    async function send(steps) {
      expect((await ask(pith.url + chat.path, { body: chat.body(steps) })).status).toBe(200);
      return chat.results(provider.last.body);
    }
    return { ...pith, send };
  };
}

const posixTest = test.skipIf(process.platform === "win32");

posixTest("as the disk fills, every request is answered and extends the last, and the store stays whole", async () => {
  const pith = await (await onSmallDisk())(1000);
  const steps = [ASK];
  let sent = [];
  for (let turn = 0; turn < 40; turn++) {
    steps.push(testRun(`m${turn}`));
    const results = await pith.send(steps);
    expect(results.slice(0, -1)).toEqual(sent);
    sent = results;
  }
  expect(sent[0]).not.toBe(steps[1].output);
  expect(sent.at(-1)).toBe(steps.at(-1).output);
  await pith.stop();
  expect(using(pith, (db) => db.pragma("integrity_check", { simple: true }))).toBe("ok");
});

posixTest("a start on a full disk keeps the settings and the ledger", async () => {
  const start = await onSmallDisk();
  const earlier = await start();
  await earlier.configure({ defaultMode: "lite" });
  const [first] = await earlier.send([ASK, run]);
  await earlier.stop();

  const pith = await start(0);
  const next = testRun("tax");
  expect(await problemsOf(pith)).toEqual([expect.stringContaining("The disk was full")]);
  expect(await pith.send([ASK, run, next])).toEqual([first, next.output]);
  await expect(pith.configure({ defaultMode: "ultra" })).rejects.toThrow(/disk/);
  expect(await modeOf(pith)).toBe("lite");
});
