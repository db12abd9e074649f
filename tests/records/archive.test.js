import { writeFileSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { Archive } from "../../src/main/records/archive.ts";
import { RecentViews } from "../../src/main/records/recent-views.ts";
import { DAY_MS, HOUR_MS } from "../../src/main/time.ts";
import { recordWith, viewWith } from "../support/records.js";
import { startRecords } from "./harness.js";

const secretView = viewWith({ commandLine: "TOKEN=fake123 make", before: "linking walrus\npassword: hunter2" });

test("a request is one log line with the stats at its top level, and one event", async () => {
  const { add, logged, events } = await startRecords();
  const announced = [];
  events.listen((event) => event.subject !== "agents" && announced.push(event));
  const record = add({}, [secretView]);
  expect(logged).toMatchObject([record]);
  expect(JSON.stringify(logged)).not.toContain("walrus");
  expect(announced).toEqual([{ type: "request", record }]);
});

test("with a full disk a request is still logged and announced, and later ones are stored again", async () => {
  const { add, db, logged, events, overview } = await startRecords();
  const announced = [];
  events.listen((event) => event.subject !== "agents" && announced.push(event));
  db.pragma("max_page_count = 1");
  add({ rulesApplied: ["rule".repeat(10_000)] });
  expect(logged).toMatchObject([{ msg: "request" }, { err: { code: "SQLITE_FULL" } }]);
  expect(announced).toHaveLength(1);
  db.pragma("max_page_count = 100000");
  add();
  expect((await overview()).totals.today.requests).toBe(1);
});

test("pages run from the newest to the oldest with no gap, while requests keep coming", async () => {
  const { add, call } = await startRecords();
  for (const turn of [1, 2, 3, 4]) add({ turn });
  const first = await call("listRequests", { query: { limit: 2 } });
  add({ turn: 5 });
  const second = await call("listRequests", { query: { limit: 2, before: first.next } });
  expect([...first.requests, ...second.requests].map(({ turn }) => turn)).toEqual([4, 3, 2, 1]);
  expect(second.next).toBeNull();
});

test("by default text needs the token, never reaches the disk, and is gone after a restart", async () => {
  const { add, call, url, isOnDisk, dataDir } = await startRecords();
  const record = add({}, [secretView]);
  const params = { id: record.id };
  expect(await call("getRequest", { params })).toEqual({ record, text: "memory", segments: [secretView] });
  expect((await fetch(`${url}/api/requests/${record.id}`)).status).toBe(401);
  expect(isOnDisk("walrus")).toBe(false);
  const restarted = await startRecords(dataDir);
  expect(await restarted.call("getRequest", { params })).toEqual({ record, text: "gone", segments: [] });
  await expect(call("getRequest", { params: { id: "none" } })).rejects.toMatchObject({ status: 404 });
});

test("history is redacted, stored once, and removed from the disk when it is switched off", async () => {
  const { add, retain, isOnDisk, dataDir, db } = await startRecords();
  retain({ historyDays: 1 });
  const { timestamp } = add({}, [secretView]);
  const { id } = add({ timestamp }, [secretView]);
  expect(["walrus", "hunter2", "fake123"].map(isOnDisk)).toEqual([true, false, false]);
  expect(db.prepare("SELECT count(*) FROM history_texts").pluck().get()).toBe(3);
  const restarted = await startRecords(dataDir);
  expect(await restarted.call("getRequest", { params: { id } })).toMatchObject({
    text: "history",
    segments: [{ commandLine: "TOKEN=[REDACTED] make", before: "linking walrus\npassword: [REDACTED]" }],
  });
  retain({ historyDays: 0 });
  await expect.poll(() => isOnDisk("walrus")).toBe(false);
});

test("a sweep drops what has expired, with its sums and its conversation", async () => {
  const { add, retain, sweep, isOnDisk, overview, call, db } = await startRecords();
  retain({ historyDays: 1, requestDays: 5 });
  add({ timestamp: Date.now() - 9 * DAY_MS, conversation: "expired", project: "/expired" });
  add({ timestamp: Date.now() - 2 * DAY_MS }, [secretView]);
  add({}, [viewWith({ before: "narwhal" })]);
  await sweep();
  expect(["walrus", "narwhal"].map(isOnDisk)).toEqual([false, true]);
  expect((await call("listRequests")).requests).toHaveLength(2);
  expect(await overview()).toMatchObject({ totals: { "30d": { requests: 2 } }, conversations: [{ id: "first" }] });
  expect(db.prepare("SELECT count(*) FROM request_sums WHERE project = '/expired'").pluck().get()).toBe(0);
});

test("a sweep takes all of a long series, in every scope, and nothing that is newer", async () => {
  const { db } = await startRecords();
  const archive = new Archive(db, () => ({ requestDays: 5, historyDays: 0 }));
  const rows = () =>
    ["request_sums", "request_sessions", "request_conversations"].map((table) =>
      db.prepare(`SELECT * FROM ${table}`).all(),
    );
  archive.add(recordWith(), []);
  const kept = rows();
  for (let at = 0; at < 250; at++) {
    const names = { model: `model-${at}`, conversation: `old-${at}`, session: `old-${at}` };
    archive.add(recordWith({ timestamp: Date.now() - 9 * DAY_MS, ...names }), []);
  }
  await archive.sweep(Date.now());
  expect(rows()).toEqual(kept);
});

test("past the size limits the oldest records and history go", async () => {
  const { db } = await startRecords();
  const limits = { requests: 2, memoryBytes: 0, historyBytes: 15_000 };
  const archive = new Archive(db, () => ({ requestDays: 90, historyDays: 7 }), limits);
  const records = [3, 2, 1].map((hours) => recordWith({ timestamp: Date.now() - hours * HOUR_MS }));
  for (const record of records) archive.add(record, [viewWith({ before: "x".repeat(10_000) })]);
  await archive.sweep(Date.now());
  expect(archive.requests.page({}, 10).requests).toEqual([records[2], records[1]]);
  expect(records.map(({ id }) => archive.viewsOf(id, Date.now()).text)).toEqual(["gone", "gone", "history"]);
});

test("memory holds replayed text once, and lets the oldest requests go first", () => {
  const recent = new RecentViews(100_000);
  const large = (letter, length = 20_000) => [viewWith({ before: letter.repeat(length) })];
  for (let turn = 0; turn < 10; turn++) recent.add(`turn ${turn}`, large("a"));
  recent.add("too large", large("z", 60_000));
  expect([recent.get("turn 0"), recent.get("too large")]).toEqual([large("a"), undefined]);
  for (const letter of "bc") recent.add(letter, large(letter));
  expect(["turn 9", "b", "c"].map((id) => recent.get(id))).toEqual([undefined, large("b"), large("c")]);
});

test("erase leaves no byte of a record on disk, and keeps the settings", async () => {
  const { add, retain, call, isOnDisk, overview, dataDir } = await startRecords();
  retain({ historyDays: 7 });
  const { id } = add({ project: "/projects/narwhal" }, [secretView]);
  writeFileSync(join(dataDir, "pith.db.damaged-1"), "narwhal");
  await call("eraseEverything");
  expect(["narwhal", "walrus", id, "historyDays"].map(isOnDisk)).toEqual([false, false, false, true]);
  expect(await overview()).toMatchObject({ hasTraffic: false, projects: [], totals: { "30d": { requests: 0 } } });
});

test("erase says so when another reader keeps the data alive", async () => {
  const { add, call, dataDir } = await startRecords();
  add();
  const reader = new Database(join(dataDir, "pith.db"), { readonly: true });
  reader.exec("BEGIN; SELECT count(*) FROM requests");
  await expect(call("eraseEverything")).rejects.toThrow("Close it and erase again");
  reader.close();
  expect(await call("eraseEverything")).toEqual({ ok: true });
});

test("an export holds every record, over many pages or none", async () => {
  const { add, call } = await startRecords();
  const exported = async (query) => JSON.parse(await call("exportRequests", { query: { format: "json", ...query } }));
  const records = Array.from({ length: 450 }, (_, turn) => add({ turn }));
  expect(await exported()).toEqual(records.reverse().map((record) => ({ ...record, tokensSaved: 400 })));
  expect(await exported({ agent: "nobody" })).toEqual([]);
  expect((await call("exportRequests", { query: { format: "csv" } })).trim().split("\n")).toHaveLength(451);
});

test("text in a CSV cell never becomes a formula, and a loss stays a number", async () => {
  const { add, call } = await startRecords();
  add({ model: "=1+1", agent: "@me", project: '-a,"b"', conversation: "x;=2", savedUsd: -0.25 });
  const csv = await call("exportRequests", { query: { format: "csv" } });
  expect(csv).toContain(`,'@me,"'-a,""b""","x;=2",1,anthropic,'=1+1,`);
  expect(csv).toContain(",-0.25,table,false,");
});
