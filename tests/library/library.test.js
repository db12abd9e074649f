import { describe, expect, test } from "vitest";
import {
  applyAging,
  applyOutputStyles,
  compress,
  detectCachingContext,
  getCacheAwareStrategy,
  OUTPUT_STYLE_CATALOG,
  validateCompression,
} from "../../src/main/library/index.ts";
import { scratchDir, startPith } from "../support/gateway.js";
import { longConversation } from "../support/long-conversation.js";
import { writeTinyModel } from "../support/tiny-model.js";

const LOG = Array.from({ length: 40 }, (_, n) => `\u001b[32mcompiled module_${n}.o\u001b[0m    `).join("\n");
const MARKER = { cache_control: { type: "ephemeral" } };
const hello = { model: "gpt-5", messages: [{ role: "user", content: "Hello" }] };

const thoughtful = (turns) =>
  longConversation(turns).map(({ role, content, tool_calls: [call] = [], tool_call_id: id }) => {
    if (role === "tool") return { role: "user", content: [{ type: "tool_result", tool_use_id: id, content }] };
    if (!call) return { role, content };
    const use = { type: "tool_use", id: call.id, name: "Bash", input: JSON.parse(call.function.arguments) };
    return { role, content: [{ type: "thinking", thinking: "Next.", signature: "signed" }, use] };
  });

describe("compress", () => {
  const BODIES = {
    "/v1/chat/completions": { model: "gpt-5", temperature: 0, messages: longConversation(30) },
    "/v1/messages": {
      model: "claude-next",
      max_tokens: 100,
      system: "Be brief.",
      messages: [...thoughtful(30), { role: "assistant", content: "Done." }, { role: "user", content: "Go on." }],
    },
    "/v1/responses": {
      model: "gpt-5",
      input: [
        { type: "function_call", call_id: "c", name: "shell", arguments: '{"command":"./build.sh"}' },
        { type: "function_call_output", call_id: "c", output: LOG },
      ],
    },
  };

  test.each(Object.entries(BODIES))(
    "gives what the gateway sends to %s, and leaves its input alone",
    async (path, body) => {
      const settings = { defaultMode: "aggressive" };
      const copy = structuredClone(body);
      const result = await compress(body, { settings });
      const { sent } = await (await startPith({ settings })).send(path, body);
      expect(result.body).toEqual(sent);
      expect(result.stats.compressedTokens).toBeLessThan(result.stats.originalTokens);
      expect(body).toEqual(copy);
    },
  );

  test("runs a request with cache markers as Standard if their aging is switched off", async () => {
    const body = { model: "anthropic/claude-sonnet-4.5", messages: longConversation(30), ...MARKER };
    expect((await compress(body, { mode: "ultra" })).stats.mode).toBe("ultra");
    const settings = { cacheAware: { ageCachedHistory: false } };
    expect((await compress(body, { mode: "ultra", settings })).stats.mode).toBe("standard");
  });

  test("runs Ultra's model", async () => {
    const settings = { ultra: { modelPath: writeTinyModel(scratchDir()), modelTimeoutMs: 50_000 } };
    const { stats } = await compress({ messages: longConversation(30) }, { mode: "ultra", settings });
    expect(stats.ultraTier).toBe("slm");
  });

  test("names what is wrong with its arguments", async () => {
    await expect(compress("some text")).rejects.toThrow("messages, input or contents");
    await expect(compress(hello, { mode: "fast" })).rejects.toThrow(/mode.*"aggressive"/);
    await expect(compress(hello, { settings: { rtkConfg: {} } })).rejects.toThrow("rtkConfg: unknown key");
  });
});

test.each([
  [hello, { provider: "openai" }, "ultra"],
  [{ ...hello, ...MARKER }, { provider: "ollama" }, "ultra"],
  [{ ...hello, ...MARKER, model: "ollama/qwen" }, undefined, "ultra"],
  [{ ...hello, ...MARKER, model: "deepseek/chat" }, undefined, "standard"],
  [{ messages: [{ role: "user", content: [{ type: "text", text: "Hello", ...MARKER }] }] }, undefined, "standard"],
])("the strategy follows the markers and the provider: %#", (body, options, strategy) => {
  expect(getCacheAwareStrategy("ultra", detectCachingContext(body, options)).strategy).toBe(strategy);
});

describe("applyAging", () => {
  test("summarises old turns, and keeps the task, the latest turns and every call", () => {
    const messages = longConversation(30);
    const { messages: aged, saved } = applyAging(messages);
    expect(saved).toBeGreaterThan(0);
    expect(aged[0]).toEqual(messages[0]);
    expect(aged[2].content).toContain("[pith: ");
    expect(aged.slice(-6)).toEqual(messages.slice(-6));
    const shapeOf = (all) => all.map(({ content: _, ...rest }) => rest);
    expect(shapeOf(aged)).toEqual(shapeOf(messages));
  });

  test("follows the thresholds, and refuses bad ones", () => {
    const messages = longConversation(30);
    expect(applyAging(messages, { verbatim: 40, light: 50, moderate: 60 })).toEqual({ messages, saved: 0 });
    expect(() => applyAging(messages, { verbatim: -1 })).toThrow("thresholds.verbatim");
  });

  test("leaves the turns within `verbatim` alone, even if the other tiers are set lower", () => {
    const content = "Could you please basically just check the parser in order to find the fault? Thanks a lot!";
    const messages = Array.from({ length: 40 }, (_, at) => ({ role: at % 2 ? "assistant" : "user", content }));
    expect(applyAging(messages).saved).toBeGreaterThan(0);
    expect(applyAging(messages, { verbatim: 30, light: 8, moderate: 2 })).toEqual({ messages, saved: 0 });
  });

  test("leaves out the thinking that the rewrite voids, and only then", () => {
    expect(JSON.stringify(applyAging(thoughtful(30)).messages)).not.toContain("signed");
    expect(applyAging(thoughtful(2)).messages).toEqual(thoughtful(2));
  });
});

test("styles lead the system prompt in the catalogue's order, once", () => {
  const choices = OUTPUT_STYLE_CATALOG.map(({ id }) => ({ id, level: "full" }));
  const { body, applied } = applyOutputStyles({ ...hello, system: "Be kind." }, choices);
  expect(applied).toBe(true);
  expect(body.system).toMatch(/^\[OmniRoute Output Styles\]\n.+\n\nBe kind\.$/s);
  expect(applyOutputStyles({ ...hello, system: "Be kind." }, choices.toReversed()).body).toEqual(body);
  expect(applyOutputStyles(body, choices)).toEqual({ body, applied: false });
  expect(applyOutputStyles(hello, [{ id: "unknown", level: "full" }])).toEqual({ body: hello, applied: false });
  expect(applyOutputStyles(hello, choices, "es").body).not.toEqual(applyOutputStyles(hello, choices).body);
});

test.each([
  ["Set MAX_SIZE, see https://example.com/a, `run()`.", []],
  ["Set MAX_SIZE, `run()`.", ["it lost a protected item (URL)"]],
  ["Set max size, see https://example.com/a, `run()`.", ["it lost a protected item (constant)"]],
  ["", ["it lost all of its text"]],
])("validateCompression judges %j", (compressed, errors) => {
  const original = "Please set MAX_SIZE, then see https://example.com/a and call `run()`.";
  expect(validateCompression(original, compressed)).toEqual({ valid: !errors.length, errors });
});
test("a bad argument is refused by its name", async () => {
  const body = { messages: [{ role: "user", content: "Hello" }] };
  await expect(compress(body, { mdoe: "ultra" })).rejects.toThrow("mdoe");
  expect(() => applyOutputStyles(body, ["terse-prose"])).toThrow("styles[0]");
  expect(() => applyAging("Hello")).toThrow("messages: ");
  expect(() => getCacheAwareStrategy("aggressive")).toThrow("context: ");
});
