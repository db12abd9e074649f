import { expect, test } from "vitest";
import { read } from "../transcripts/read-file.js";

const said = (uuid, parentUuid, role, content, rest) => ({
  type: role,
  uuid,
  parentUuid,
  message: { role, content, model: "claude-sonnet-4-5", ...rest },
});
const text = (words) => [{ type: "text", text: words }];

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
