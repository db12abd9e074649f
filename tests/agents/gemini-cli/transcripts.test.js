import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { findTranscripts } from "../../../src/main/agents/transcripts/find.ts";
import { writeTree } from "../../support/files.js";
import { scratchDir } from "../../support/gateway.js";
import { jsonLines } from "../../support/transcripts.js";
import { read } from "../transcripts/read-file.js";

const HEADER = { sessionId: "s", projectHash: "p" };
const tokens = { input: 900, cached: 800, output: 5, thoughts: 20, tool: 0 };
const user = (id, text) => ({ id, type: "user", content: [{ text }] });
const answer = (id, content, more) => ({ id, type: "gemini", content, model: "gemini-2.5-pro", tokens, ...more });
const result = (output) => [{ functionResponse: { id: "c1", name: "run_shell_command", response: { output } } }];
const call = { id: "c1", name: "run_shell_command", args: { command: "pwd" } };
const ran = answer("a1", "", { toolCalls: [{ ...call, result: result("/shop") }] });
const LINES = [
  HEADER,
  user("u1", "Fix the cart."),
  answer("a1", ""),
  { $set: { lastUpdated: "2027-01-01T00:00:00Z" } },
  answer("a1", "", { toolCalls: [call] }),
  ran,
  { id: "r1", type: "user", content: result("/shop") },
  { id: "i1", type: "info", content: "An update is available." },
  answer("a2", "Done."),
];
const HISTORY = ["0 Fix the cart.", "1 c1", "1 /shop", "2 Done."];

test("a message counts once however often it is written, and so does a result", async () => {
  const { histories, conversations, skipped } = await read(LINES);
  expect([histories, skipped]).toEqual([[HISTORY], { damagedLines: 0, unknownLines: 0 }]);
  const usage = { promptTokens: 900, cacheReadTokens: 800, completionTokens: 25 };
  expect(conversations[0].callOf(2)).toMatchObject({ model: "gemini-2.5-pro", usage });
});

test("a result that was masked later is read as the earlier calls saw it", async () => {
  const masking = { $patch: { updates: [{ id: "r1", content: result("<masked>") }] } };
  expect((await read([...LINES, masking])).histories).toEqual([HISTORY]);
});

test("a rewind begins another conversation, which keeps the calls before it", async () => {
  const { histories, conversations } = await read([...LINES, { $rewindTo: "a2" }, answer("a3", "Better.")]);
  expect(histories).toEqual([HISTORY, [...HISTORY.slice(0, 3), "2 Better."]]);
  expect(conversations[1].callOf(1)).toBeDefined();
});

const SUMMARY = [user("s1", "<state_snapshot>"), { id: "s2", type: "gemini", content: [{ text: "Got it." }] }];
const KEPT = [user("u2", "Go on."), answer("a3", "Kept.")];

test.each([
  [
    "patch",
    [...SUMMARY, { $patch: { removeIds: ["u1", "a1", "r1", "i1", "a2"], orderIds: ["s1", "s2", "u2", "a3"] } }],
  ],
  ["list", [{ $set: { messages: [...SUMMARY, ...KEPT] } }]],
])("a compaction written as a %s counts no call twice", async (_, lines) => {
  const { histories, conversations } = await read([
    ...LINES,
    ...KEPT,
    ...lines,
    user("u3", "More."),
    answer("a4", "New."),
  ]);
  expect(histories[1]).toEqual(["0 <state_snapshot>", "1 Got it.", "1 Go on.", "2 Kept.", "2 More.", "3 New."]);
  expect(conversations.map(({ callOf }) => [1, 2, 3, 4].filter(callOf))).toEqual([[1, 2, 3], [3]]);
});

test("a file that was saved on Windows, packed or cut off gives the same history", async () => {
  const clean = jsonLines(LINES);
  expect((await read(`\uFEFF${clean.replaceAll("\n", "\r\n").trimEnd()}`)).histories).toEqual([HISTORY]);
  expect((await read(gzipSync(clean), "session.jsonl.gz")).histories).toEqual([HISTORY]);
  const odd = jsonLines([{ hello: 1 }, { id: "x", type: "gemini", content: [null], toolCalls: 7 }, { $patch: 1 }]);
  expect(await read(`${clean.slice(9)}${odd}{"id":"a3","ty`)).toMatchObject({
    histories: [HISTORY],
    skipped: { damagedLines: 2, unknownLines: 1 },
  });
});

test("an older version's session is one object, with each result only in its answer", async () => {
  const messages = [{ id: "u1", type: "user", content: "Fix the cart." }, ran, answer("a2", "Done.")];
  const text = `\uFEFF${JSON.stringify({ ...HEADER, messages }, null, 2).replaceAll("\n", "\r\n")}`;
  expect((await read(text, "session-1.json")).histories).toEqual([HISTORY]);
  await expect(read(text.slice(0, -9), "session-1.json")).rejects.toThrow("not valid JSON");
});

test("only chats are found, subagents' too, under GEMINI_CLI_HOME", async () => {
  const home = scratchDir();
  const chats = ["chats/s/agent.jsonl", "chats/session-1.json", "chats/session-2.jsonl"];
  const project = join(home, ".gemini/tmp/shop");
  writeTree(project, Object.fromEntries([...chats, "logs.json", "logs/session.jsonl"].map((name) => [name, ""])));
  const found = await findTranscripts({ HOME: scratchDir(), GEMINI_CLI_HOME: home });
  expect(found.map(({ path }) => path).sort()).toEqual(chats.map((name) => join(project, name)));
});
