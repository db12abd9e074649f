import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { findTranscripts } from "../../../src/main/agents/transcripts/find.ts";
import { scratchDir } from "../../support/gateway.js";
import { read, readAt } from "../transcripts/read-file.js";

const tokens = { input: 50, output: 5, reasoning: 20, cache: { read: 800, write: 50 } };
const text = (words) => ({ type: "text", text: words });
const step = (...parts) => [{ type: "step-start" }, ...parts, { type: "step-finish", tokens }];
const tool = (callID, state) => ({
  type: "tool",
  tool: "bash",
  callID,
  state: { input: { command: "pwd" }, ...state },
});
const user = (id, ...parts) => ({ info: { id, role: "user" }, parts });
const answer = (id, parts, more) => ({ info: { id, role: "assistant", modelID: "claude-sonnet-4-5", ...more }, parts });
const MESSAGES = [
  user("m1", text("Fix the cart."), { ...text("Not for the model."), ignored: true }),
  answer(
    "m2",
    step(
      { type: "reasoning", text: "Look first.", metadata: { anthropic: { signature: "signed" } } },
      tool("c1", { status: "completed", output: "/shop", time: { compacted: 1 } }),
      tool("c2", { status: "error", error: "Refused" }),
    ),
  ),
  answer("m3", [], { error: { name: "APIError" } }),
  answer("m4", step(text("Done."))),
];
const HISTORY = ["0 Fix the cart.", "1 c1", "1 c2", "1 /shop", "1 Refused", "2 Done."];
const exported = (messages) => read(JSON.stringify({ info: { id: "ses_1" }, messages }), "session.json");

/** An open database, in which later sessions are newer. */
function databaseWith(sessions) {
  const folder = scratchDir();
  const file = join(folder, "opencode.db");
  const db = new Database(file);
  onTestFinished(() => db.close());
  db.exec(`PRAGMA journal_mode = WAL; CREATE TABLE session (id, time_updated);
    CREATE TABLE message (id, session_id, time_created, data); CREATE TABLE part (id, message_id, data)`);
  const insert = (table, ...row) => db.prepare(`INSERT INTO ${table} VALUES (${row.map(() => "?")})`).run(row);
  for (const [age, [session, messages]] of Object.entries(sessions).entries()) {
    insert("session", session, age);
    for (const [at, { info, parts }] of messages.entries()) {
      insert("message", session + info.id, session, at, JSON.stringify(info));
      for (const [place, part] of parts.entries()) insert("part", place, session + info.id, JSON.stringify(part));
    }
  }
  return { db, folder, file, insert };
}

test("Claude's calls have their usage, thinking and failures, and ask for a cache", async () => {
  const { histories, conversations } = await exported(MESSAGES);
  expect(histories).toEqual([HISTORY]);
  const [{ dialect, body, callOf }] = conversations;
  const { head, thinking, items } = dialect.read(body);
  expect([head.markers.length, thinking.length, items.filter(({ failed }) => failed).length]).toEqual([1, 1, 1]);
  const usage = { promptTokens: 900, cacheReadTokens: 800, cacheWriteTokens: 50, completionTokens: 25 };
  expect(callOf(2)).toMatchObject({ model: "claude-sonnet-4-5", usage });
});

test("another model's history is the same, with a cache that is not asked for, also with its steps in one message", async () => {
  const whole = answer("m2", [...MESSAGES[1].parts, ...MESSAGES[3].parts], { modelID: "gpt-5.4" });
  const { histories, conversations } = await exported([MESSAGES[0], whole]);
  expect(histories).toEqual([HISTORY]);
  const [{ dialect, body, callOf }] = conversations;
  expect(dialect.read(body)).toMatchObject({ head: { markers: [] }, unaskedCacheMs: expect.any(Number) });
  expect([1, 2, 3].filter(callOf)).toEqual([1, 2]);
});

test("a compaction begins another conversation, and the messages that it kept are no calls", async () => {
  const { histories, conversations } = await exported([
    ...MESSAGES,
    user("m5", text("Go on.")),
    answer("m6", step(text("Kept."))),
    user("m7", { type: "compaction", tail_start_id: "m5" }),
    answer("m8", step(text("Summary.")), { summary: true, finish: "stop", parentID: "m7" }),
    user("m9", text("More.")),
    answer("m10", step(text("New."))),
  ]);
  expect(histories).toEqual([
    [...HISTORY, "2 Go on.", "3 Kept."],
    ["0 What did we do so far?", "1 Summary.", "1 Go on.", "2 Kept.", "2 More.", "3 New."],
  ]);
  expect([1, 2, 3].filter(conversations[1].callOf)).toEqual([3]);
});

test("an export that was saved on Windows is the same", async () => {
  const saved = JSON.stringify({ info: {}, messages: MESSAGES }, null, 2).replaceAll("\n", "\r\n");
  expect((await read(`\uFEFF${saved}`, "session.json")).histories).toEqual([HISTORY]);
});

test.each(["running", "closed"])(
  "each session of a %s OpenCode counts as a file, and no file changes",
  async (state) => {
    const { db, folder, file } = databaseWith({ ses_old: [user("m1", text("Hello."))], ses_new: MESSAGES });
    if (state === "closed") db.close();
    const onDisk = () => [readdirSync(folder), readFileSync(file)];
    const before = onDisk();
    const found = await findTranscripts({ HOME: scratchDir(), OPENCODE_DB: file });
    expect(found.map(({ path }) => path)).toEqual([`${file}#ses_new`, `${file}#ses_old`]);
    expect((await readAt(found[0].path)).histories).toEqual([HISTORY]);
    expect(onDisk()).toEqual(before);
  },
);

test("a damaged row is counted and skipped, and a damaged file says why it cannot be read", async () => {
  const { db, file, insert } = databaseWith({ ses_1: MESSAGES });
  insert("part", 9, "ses_1m4", '{"type":"te');
  insert("message", "m9", "ses_1", 9, null);
  expect(await readAt(file)).toMatchObject({ histories: [HISTORY], skipped: { damagedLines: 2 } });
  db.close();
  writeFileSync(file, readFileSync(file).subarray(200));
  expect(await findTranscripts({}, file)).toMatchObject([{ path: file }]);
  await expect(readAt(file)).rejects.toThrow("not a database");
});
