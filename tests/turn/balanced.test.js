import { afterEach, describe, expect, test, vi } from "vitest";
import { startPith } from "../support/gateway.js";
import { plainReply } from "../support/provider.js";
import { codeLines, numbered, times } from "../support/results.js";
import { exchange, shortenAll } from "../support/shorten.js";
import { ASK, anthropic, responses } from "../support/wires.js";

const SUMMARY = /^\[pith: old result/;
const MINUTE_MS = 60_000;
const RECALL = "mcp__pith__pith_recall";
const fileOf = (name) => numbered(codeLines(300, name));

afterEach(() => vi.restoreAllMocks());

/** An agent in the default mode, against a provider that caches every prompt for as long as `cache.ms`. */
async function agent(wire = anthropic, fields = {}) {
  const cache = { ms: Infinity, tokens: 0, at: 0 };
  function respond({ url, bytes }) {
    const prompt = bytes.length >> 2;
    const read = Date.now() - cache.at > cache.ms ? 0 : Math.min(cache.tokens, prompt);
    Object.assign(cache, { tokens: prompt, at: Date.now() });
    return plainReply(url, { prompt, read, written: prompt - read, output: 500 });
  }
  const pith = await startPith({ respond });
  const steps = [ASK];
  const { now } = Date;
  let skipped = 0;
  vi.spyOn(Date, "now").mockImplementation(() => now() + skipped);
  const extra = wire === anthropic ? { cache_control: { type: "ephemeral" }, tools: [{ name: RECALL }] } : {};
  const self = {
    pith,
    cache,
    steps,
    pause(minutes) {
      skipped += minutes * MINUTE_MS;
    },
    async send(edit = (body) => body) {
      const record = await pith.recordOf(() =>
        pith.send(wire.path, edit(wire.body(steps, { ...extra, ...fields })), wire.headers),
      );
      const { body } = pith.provider.last;
      return { record, body, results: wire.results(body), thinking: JSON.stringify(body).match(/signed-\d+/g) ?? [] };
    },
    call(step) {
      steps.push({ id: `call_${steps.length}`, signature: `signed-${steps.length}`, ...step });
      return self.send();
    },
    read: (name) => self.call({ file: `/shop/${name}.ts`, output: fileOf(name) }),
    async idle(count) {
      let last;
      for (const _ of times(count, String))
        last = await self.call({ command: `date -d @${steps.length}`, output: "Thu" });
      return last;
    },
    ask(user = "Now the next part.") {
      steps.push({ answer: "Done.", signature: `signed-${steps.length}` }, { user });
      return self.send();
    },
  };
  await self.send();
  await self.read("cart");
  await self.read("tax");
  return self;
}

describe("the gutter", () => {
  const lines = codeLines(200);
  const BALANCED = { pipeline: [{ engine: "rtk" }, { engine: "balanced" }] };
  const sentFor = (tool, input, text, options) =>
    shortenAll(exchange(tool, input, text), { ...BALANCED, ...options }).last;

  test("of a read tool keeps every tenth number, and all of the text", () => {
    const [, ...shown] = sentFor("Read", { file_path: "a.ts" }, numbered(lines)).split("\n");
    expect(shown).toEqual(lines.map((line, at) => (!at || at % 10 === 9 ? `${at + 1}\t${line}` : line)));
  });

  const listed = lines.map((line, at) => `${`${at + 1}`.padStart(6)}\t${line}`).join("\n");
  test.each([
    ["Bash", { command: "nl -ba a.ts" }, listed],
    ["Bash", { command: "cat -n a.ts" }, listed],
    ["Bash", { command: "grep -n '' a.ts" }, lines.map((line, at) => `${at + 1}:${line}`).join("\n")],
    ["Read", { file_path: "a.ts", offset: 31, limit: 60 }, numbered(lines.slice(30, 90), 31)],
  ])("stays whole for %s %j", (tool, input, text) => expect(sentFor(tool, input, text)).toBe(text));

  test.each([
    { name: "edit_lines", input_schema: { properties: { start_line: { type: "integer" } } } },
    { name: "str_replace_based_edit_tool", type: "text_editor_20250728" },
  ])("stays whole for an agent with the tool $name", async (tool) => {
    const body = anthropic.body([ASK, { id: "read", file: "a.ts", output: numbered(lines) }], { tools: [tool] });
    expect(anthropic.results((await (await startPith()).send(anthropic.path, body)).sent)).toEqual([numbered(lines)]);
  });
});

describe.each([
  { wire: anthropic, model: "claude-opus-5-6" },
  { wire: anthropic, model: "claude-opus-4-6" },
  { wire: responses, model: "gpt-5.6" },
])("on $model", ({ wire, model }) => {
  test("history is aged at the user's next message and not before, and old thinking leaves with it", async () => {
    const { idle, ask, pith } = await agent(wire, { model });
    await idle(24);
    const { requests } = await pith.client.call("listRequests", { query: {} });
    expect(requests.filter(({ checkpoint }) => checkpoint)).toEqual([]);
    const { record, results, thinking } = await ask();
    expect(record.checkpoint.reason).toContain("a task had ended");
    expect(record.steps.find(({ technique }) => technique === "thinking").tokensSaved).toBeGreaterThan(10_000);
    expect(results[0]).toMatch(SUMMARY);
    expect(thinking).toEqual([]);
    expect((await idle(2)).thinking).toHaveLength(2);
  });
});

test.each([
  ["<task-notification>\n<status>completed</status>\n</task-notification>", anthropic],
  ["Stop hook feedback:\nTwo checks still fail.", anthropic],
  ['<subagent_notification>\n{"status":"done"}\n</subagent_notification>', responses],
])("the notice %j ends no task", async (notice, wire) => {
  const { idle, ask } = await agent(wire, { model: wire === anthropic ? "claude-opus-4-6" : "gpt-5.6" });
  await idle(24);
  const woken = await ask(notice);
  expect(woken.record.checkpoint).toBeNull();
  expect(woken.thinking).toHaveLength(27);
  expect((await ask()).record.checkpoint.reason).toContain("a task had ended");
});

test("a short task is not worth a rewrite", async () => {
  const { idle, ask } = await agent();
  await idle(2);
  expect((await ask()).record.checkpoint).toBeNull();
});

test.each([
  ["claude-opus-4-6", true],
  ["claude-opus-5-6", false],
])("when the cache has expired in a round on %s, its thinking stays, and results are aged: %s", async (model, ages) => {
  const { idle, pause } = await agent(anthropic, { model });
  await idle(24);
  pause(6);
  const { results, thinking } = await idle(1);
  expect(SUMMARY.test(results[0])).toBe(ages);
  expect(thinking).toHaveLength(27);
});

test("a stored response's items lose their ids with their reasoning, since they are refused without it", async () => {
  const { idle, steps, send } = await agent(responses, { model: "gpt-5.6" });
  await idle(24);
  steps.push({ answer: "Done." }, ASK);
  const withIds = (body) => ({
    ...body,
    input: body.input.map((item) => (item.type === "function_call" ? { id: "fc", ...item } : item)),
  });
  const { body, thinking } = await send(withIds);
  expect(thinking).toEqual([]);
  expect(body.input.filter(({ id }) => id)).toEqual([]);
});

describe("an unmarked cache", () => {
  test("is taken for alive for a day, until usage has twice shown it gone sooner", async () => {
    const { idle, pause, cache } = await agent(responses, { model: "gpt-5.6" });
    cache.ms = 40 * MINUTE_MS;
    await idle(24);
    const reasonAfter = async (minutes) => {
      pause(minutes);
      return (await idle(1)).record.checkpoint?.reason;
    };
    expect([await reasonAfter(90), await reasonAfter(100), await reasonAfter(35), await reasonAfter(120)]).toEqual([
      undefined,
      undefined,
      undefined,
      "the cache had expired",
    ]);
  });

  test("that proves alive has the checkpoint charged", async () => {
    const { idle, pause, pith } = await agent(responses, { model: "gpt-5.6" });
    await idle(24);
    pause(25 * 60);
    pith.provider.respond = ({ url }) => plainReply(url, { prompt: 20_000, read: 2000 });
    expect((await idle(1)).record.checkpoint.costUsd).toBeGreaterThan(0.01);
  });
});

describe("a miss", () => {
  async function aged() {
    const made = await agent();
    await made.idle(24);
    const { results } = await made.ask();
    await made.idle(2);
    return { ...made, id: /id=(\S+)/.exec(results[0])[1] };
  }
  /** Makes the last call one of another tool. */
  const as = (name, input, failed) => (body) => {
    Object.assign(body.messages.at(-2).content.at(-1), { name, input });
    body.messages.at(-1).content[0].is_error = failed;
    return body;
  };
  const misses = {
    reread: ({ read }) => read("cart"),
    recall: ({ steps, send, id }) =>
      steps.push({ id: "back", command: "", output: fileOf("cart") }) && send(as(RECALL, { id })),
    edit: ({ steps, send }) =>
      steps.push({ id: "edit", command: "", output: "String to replace not found in file." }) &&
      send(as("Edit", { file_path: "/shop/cart.ts", old_string: "a" }, true)),
  };

  test.each(Object.keys(misses))("by %s is charged, and that file then stays whole", async (kind) => {
    const made = await aged();
    const { record } = await misses[kind](made);
    expect(record.misses).toEqual([kind]);
    expect(record.savedUsd).toBeLessThan(0);
    await made.idle(2);
    const at = (await made.read("cart")).results.length - 1;
    await made.read("fee");
    await made.idle(30);
    made.pause(6);
    const { results } = await made.ask();
    expect(results[at]).toBe(fileOf("cart"));
    expect(results[at + 1]).toMatch(SUMMARY);
  });

  test("is not a read of a file that was never hidden", async () => {
    const { read } = await aged();
    expect((await read("fee")).record.misses).toEqual([]);
  });
});
