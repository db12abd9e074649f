import { expect, test } from "vitest";
import { codexItem, codexLines, codexMessage } from "../../support/transcripts.js";
import { read, STEPS } from "../transcripts/read-file.js";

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
