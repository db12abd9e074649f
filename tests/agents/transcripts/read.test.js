import { join } from "node:path";
import { gzipSync, zstdCompressSync } from "node:zlib";
import { expect, test } from "vitest";
import { conversationsIn } from "../../../src/main/agents/transcripts/read.ts";
import { writeTree } from "../../support/files.js";
import { scratchDir } from "../../support/gateway.js";
import { claudeLines, codexItem, codexLines, codexMessage, jsonLines } from "../../support/transcripts.js";

const STEPS = [
  ["Bash", { command: "ls" }, "one\u2028line"],
  ["Bash", { command: "pwd" }, "/shop"],
];

async function read(contents, name = "session.jsonl") {
  const folder = scratchDir();
  writeTree(folder, { [name]: Array.isArray(contents) ? jsonLines(contents) : contents });
  const skipped = { damagedLines: 0, unknownLines: 0 };
  const conversations = await Array.fromAsync(conversationsIn(join(folder, name), skipped));
  const histories = conversations.map(({ dialect, body }) =>
    [...dialect.read(body).head.system, ...dialect.read(body).items].map(
      ({ turn, text, call }) => `${turn} ${text || call.id}`,
    ),
  );
  return { conversations, histories, skipped };
}

const said = (uuid, parentUuid, role, content, rest) => ({
  type: role,
  uuid,
  parentUuid,
  message: { role, content, model: "claude-sonnet-4-5", ...rest },
});
const text = (words) => [{ type: "text", text: words }];

test("a BOM, CRLF, no final newline and compression change nothing", async () => {
  const clean = jsonLines(claudeLines(STEPS));
  const { histories } = await read(clean);
  expect(histories).toEqual([
    ["0 Fix the cart in s.", "1 toolu_s0", "1 one\u2028line", "2 toolu_s1", "2 /shop", "3 Done."],
  ]);
  for (const [contents, name] of [
    [`\uFEFF${clean.replaceAll("\n", "\r\n").trimEnd()}`],
    [gzipSync(clean), "session.jsonl.gz"],
    [zstdCompressSync(clean), "session.jsonl.zst"],
  ]) {
    expect(await read(contents, name)).toMatchObject({ histories, skipped: { damagedLines: 0, unknownLines: 0 } });
  }
});

test("damaged and unknown lines are counted and skipped, and the client's bookkeeping is neither", async () => {
  const [first, ...rest] = claudeLines(STEPS);
  const odd = jsonLines([first, { hello: 1 }, null, { type: "user" }, { type: "last-prompt", sessionId: "s" }]);
  const { histories, skipped } = await read(`not json\n${odd}${jsonLines(rest)}{"type":"assistant","mess`);
  expect(skipped).toEqual({ damagedLines: 2, unknownLines: 3 });
  expect(histories).toEqual((await read([first, ...rest])).histories);
});

test("an answer written in several lines, with results between them, is one call", async () => {
  const use = (id) => [{ type: "tool_use", id, name: "Bash", input: {} }];
  const result = (id) => [{ type: "tool_result", tool_use_id: id, content: `from ${id}` }];
  const usage = { input_tokens: 3, cache_creation_input_tokens: 7, cache_creation: { ephemeral_1h_input_tokens: 7 } };
  const { histories, conversations } = await read([
    said("1", null, "user", "go"),
    said("2", "1", "assistant", use("a"), { id: "m", usage }),
    said("3", "2", "user", result("a")),
    said("4", "2", "assistant", use("b"), { id: "m", usage }),
    said("5", "4", "user", result("b")),
    said("6", "5", "assistant", text("API Error"), { id: "n", model: "<synthetic>" }),
  ]);
  expect(histories).toEqual([["0 go", "1 a", "1 b", "1 from a", "1 from b"]]);
  expect(conversations[0].callOf(1).usage.promptTokens).toBe(10);
  expect(conversations[0].body.cache_control.ttl).toBe("1h");
});

test("a rewind, a compaction and a subagent each begin a conversation", async () => {
  const { histories } = await read([
    said("1", null, "user", "first"),
    said("2", "1", "assistant", text("one"), { id: "a" }),
    said("3", "2", "user", "wrong way"),
    { ...said("side", null, "user", "explore"), isSidechain: true },
    said("4", "3", "assistant", text("two"), { id: "b" }),
    said("5", "2", "user", "right way"),
    said("6", "5", "assistant", text("three"), { id: "c" }),
    { type: "system", subtype: "compact_boundary", uuid: "7", parentUuid: null },
    said("8", "7", "user", "summary"),
    said("9", "8", "assistant", text("four"), { id: "d" }),
  ]);
  expect(histories).toEqual([
    ["0 first", "1 one", "1 wrong way", "2 two"],
    ["0 first", "1 one", "1 right way", "2 three"],
    ["0 summary", "1 four"],
    ["0 explore"],
  ]);
});

test("a rollout gives each answer its model and usage, and none to an answer that a compaction carried over", async () => {
  const last_token_usage = { input_tokens: 900, cached_input_tokens: 800 };
  const kept = [codexMessage("user", "kept"), codexMessage("assistant", "carried"), codexMessage("user", "summary")];
  const { histories, conversations } = await read([
    ...codexLines(STEPS.slice(1)),
    { type: "event_msg", payload: { type: "token_count", info: { last_token_usage } } },
    { type: "compacted", payload: { message: "", replacement_history: kept.map(({ payload }) => payload) } },
    { type: "turn_context", payload: { model: "gpt-5.5" } },
    codexItem({ type: "reasoning" }),
    codexMessage("assistant", "after"),
  ]);
  expect(histories).toEqual([
    ["0 You are Codex.", "0 Fix the cart.", "1 call_0", "1 /shop", "2 Done."],
    ["0 You are Codex.", "0 kept", "1 carried", "1 summary", "2 after"],
  ]);
  const [before, after] = conversations;
  expect(before.callOf(2)).toMatchObject({ model: "gpt-5.4", usage: { promptTokens: 900, cacheReadTokens: 800 } });
  expect([after.callOf(1), after.callOf(2).model]).toEqual([undefined, "gpt-5.5"]);
});

test("a rollback drops the last prompt and its answer", async () => {
  const { histories } = await read([
    ...codexLines([]),
    codexMessage("user", "wrong way"),
    codexMessage("assistant", "oops"),
    { type: "event_msg", payload: { type: "thread_rolled_back", num_turns: 1 } },
    codexMessage("user", "right way"),
  ]);
  expect(histories[1]).toEqual(["0 You are Codex.", "0 Fix the cart.", "1 Done.", "1 right way"]);
});

test("a recording is read whole; another JSON file and one that unpacks past the limit are refused", async () => {
  const request = { model: "gpt-5.4", messages: [{ role: "user", content: "hi" }] };
  const { histories } = await read(gzipSync(JSON.stringify({ api: "openai-chat", request })), "one.json.gz");
  expect(histories).toEqual([["0 hi"]]);
  await expect(read("{}", "package.json")).rejects.toThrow("not a recording");
  await expect(read(zstdCompressSync(Buffer.alloc(65 * 2 ** 20, " ")), "big.json.zst")).rejects.toThrow("64 MB");
});
