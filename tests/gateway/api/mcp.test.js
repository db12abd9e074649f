import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { describe, expect, onTestFinished, test } from "vitest";
import { startPith } from "../../support/gateway.js";
import { Session, sourceRead } from "../../support/session.js";

const TOOL = "mcp__pith__pith_recall";
const ORIGINAL = sourceRead("cart", { from: 101 });

async function connect(pith, path = "/mcp") {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(new StreamableHTTPClientTransport(new URL(pith.url + path)));
  onTestFinished(() => client.close());
  return client;
}

async function use(pith, name, input = {}) {
  const { content, isError } = await (await connect(pith)).callTool({ name, arguments: input });
  return { text: content[0].text, isError };
}

async function summarised(tools = [TOOL]) {
  const pith = await startPith({ settings: { defaultMode: "aggressive" } });
  const session = new Session({ model: "gpt-5", tools }).read("cart", { from: 101 }).idle(12);
  const [summary] = (await session.send(pith)).results;
  const id = /id=(\S+)/.exec(summary)?.[1];
  return { pith, session, summary, recall: (input) => use(pith, "pith_recall", { id, ...input }) };
}

describe("recall", () => {
  test("is the only tool at /mcp/recall, and is marked so that agents call it unasked", async () => {
    const { tools } = await (await connect(await startPith(), "/mcp/recall")).listTools();
    expect(tools).toMatchObject([{ name: "pith_recall", annotations: { readOnlyHint: true } }]);
  });

  test("returns the exact original: whole, by the file's own line numbers, or by search", async () => {
    const { summary, recall } = await summarised();
    expect(summary).toContain(`lines 101-300 of cart.js, left out of this view; ${TOOL} id=`);
    expect((await recall()).text).toBe(ORIGINAL);
    expect((await recall({ start_line: 102, end_line: 103 })).text).toBe(ORIGINAL.split("\n").slice(1, 3).join("\n"));
    const found = (await recall({ search: "CARTPART120" })).text.split("\n");
    expect(found).toHaveLength(5);
    expect(found[2]).toBe("121:export function cartPart120(scale) {");
    expect(await recall({ end_line: 5 })).toEqual({ isError: true, text: expect.stringContaining("lines 101-300") });
  });

  test("is not promised to an agent that lacks it", async () => {
    const { summary } = await summarised([]);
    expect(summary).toContain("repeat the call");
    expect(summary).not.toContain("recall");
  });

  test("refuses an id that it did not give", async () => {
    const { recall } = await summarised();
    expect(await recall({ id: "AAAAAAAAAAAA" })).toMatchObject({ isError: true });
  });

  test("works straight after a restart, with no readable text on disk", async () => {
    const { pith, recall } = await summarised();
    await pith.restart();
    expect((await recall()).text).toBe(ORIGINAL);
    expect(readFileSync(join(pith.dataDir, "pith.db")).includes("of the cart table")).toBe(false);
  });

  test("after an erase asks to try again, and works once the conversation goes on", async () => {
    const { pith, session, recall } = await summarised();
    await pith.client.call("eraseEverything");
    expect(await recall()).toEqual({ isError: true, text: expect.stringContaining("try again next turn") });
    await session.idle(1).send(pith);
    expect((await recall()).text).toBe(ORIGINAL);
  });

  test("goes to the provider whole, and counts against the saving", async () => {
    const { pith, session } = await summarised();
    const record = await pith.recordOf(() => session.call(TOOL, { id: "x" }, ORIGINAL).send(pith));
    expect(pith.provider.last.body.messages.at(-1).content).toBe(ORIGINAL);
    expect(record.steps.filter(({ tokensSaved }) => tokensSaved < -3000)).toHaveLength(1);
  });
});

describe("the management tools", () => {
  const json = async (...call) => JSON.parse((await use(...call)).text);

  test("report and change the settings", async () => {
    const pith = await startPith();
    expect(await json(pith, "omniroute_compression_status")).toMatchObject({ enabled: true, strategy: "balanced" });
    await use(pith, "omniroute_compression_configure", { strategy: "lite", maxTokens: 9000 });
    expect(await pith.client.call("getSettings")).toMatchObject({ defaultMode: "lite", autoTriggerTokens: 9000 });
    await use(pith, "omniroute_set_compression_engine", { engine: "off" });
    expect(await pith.client.call("getSettings")).toMatchObject({ enabled: false });
    const { settings } = await json(pith, "omniroute_set_compression_engine", { engine: "caveman" });
    expect(settings).toMatchObject({ enabled: true, defaultMode: "standard" });
  });

  test("list the combos and what one has saved", async () => {
    const pith = await startPith();
    const { combos } = await json(pith, "omniroute_list_compression_combos");
    const { id } = combos.find(({ name }) => name === "coding-agent-stack");
    await pith.recordOf(() => new Session().read("cart").send(pith, { "x-omniroute-compression": id }));
    expect((await json(pith, "omniroute_compression_combo_stats", { comboId: id })).combo.count).toBe(1);
  });
});
