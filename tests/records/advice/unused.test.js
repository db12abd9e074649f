import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { DAY_MS } from "../../../src/main/time.ts";
import { CORE, playSession, playSessions, recorded, SPARE, TRACKER, tool } from "../../support/advice.js";
import { writeTree } from "../../support/files.js";
import { scratchDir } from "../../support/gateway.js";
import { PRICE, startAdvised } from "./harness.js";

const TOOLS = "claude-code:tools";
const SERVER = "claude-code:server:tracker";
const ALL = [...CORE, ...SPARE, ...TRACKER];
const keysOf = ({ files }) => files.flatMap(({ keys }) => keys.map(({ key, after }) => `${key} ${after}`));

test("unused tools and servers are listed after three sessions, by what they cost", async () => {
  const pith = await startAdvised();
  await playSessions(pith, { tools: ALL }, 2);
  expect(await pith.report()).toMatchObject({ items: [], agents: [{ agent: "claude-code", sessions: 2 }] });

  await playSession(pith, { tools: ALL });
  const { items, days } = await pith.report();
  expect(items.map(({ id, canApply }) => [id, canApply])).toEqual([
    [SERVER, true],
    [TOOLS, true],
  ]);
  expect(items[0].evidence).toMatch(/2 tools and 4,[01]\d\d tokens .* 3 sessions/);
  const { parts, perMonth } = items[1];
  expect(parts.map(({ name }) => name)).toEqual(["Workflow", "ScheduleWakeup"]);
  // The head was written once and read five times, on one day.
  const size = parts[0].tokens + parts[1].tokens;
  expect(days).toBe(1);
  expect(perMonth.tokens / (30 * 6 * size)).toBeCloseTo(1, 1);
  expect(perMonth.usd / ((30 * size * (PRICE.write + 5 * PRICE.read)) / 1e6)).toBeCloseTo(1, 1);

  pith.wait(9 * DAY_MS);
  expect((await pith.item(TOOLS)).perMonth.usd).toBeCloseTo(perMonth.usd / 10, 9);
});

test("under a subscription, tokens are what counts", async () => {
  const pith = await startAdvised();
  const headers = { "x-api-key": "", authorization: "Bearer sk-ant-oat01-test", "anthropic-beta": "oauth-2025-04-20" };
  await playSessions(pith, { tools: ALL, headers });
  const { items } = await pith.report();
  expect(items.map(({ id, perMonth }) => [id, perMonth.subscription])).toEqual([
    [SERVER, true],
    [TOOLS, true],
  ]);
});

test("a model with no price is advised on in tokens", async () => {
  const pith = await startAdvised();
  await playSessions(pith, { model: "homemade" });
  expect((await pith.item(TOOLS)).perMonth).toEqual({ usd: null, tokens: expect.any(Number), subscription: false });
});

describe("never offered", () => {
  test.each([
    ["the tools that the agent works with, and Pith's own", { tools: CORE }],
    ["a built-in tool that Pith does not know", { tools: [...CORE, tool("Brandnew", 3000)] }],
    ["deferred tools", { tools: [...CORE, ...[...SPARE, ...TRACKER].map((one) => ({ ...one, defer_loading: true }))] }],
    ["the link to the editor", { tools: [...CORE, tool("mcp__ide__getDiagnostics")] }],
    ["recall under another server's name", { tools: [...CORE, tool("mcp__mine__pith_recall")] }],
    ["a server of which one tool was called", { tools: [...CORE, ...TRACKER], calls: ["mcp__tracker__get_issue"] }],
    ["a tool whose companion was called", { tools: [...CORE, tool("ListAgents")], calls: ["SendMessage"] }],
    [
      "a server whose resources were read",
      { tools: [...CORE, ...TRACKER], calls: ["ReadMcpResourceTool"], input: { server: "tracker", uri: "x://y" } },
    ],
    ["the tools of an agent whose calls Pith has never seen", { tools: ALL, calls: [] }],
  ])("%s", async (_, session) => {
    const pith = await startAdvised();
    await playSessions(pith, session);
    expect(await pith.report()).toMatchObject({ items: [], agents: [{ sessions: 3 }] });
  });

  test("a tool that was called once, two months ago, in another project", async () => {
    const pith = await startAdvised();
    await playSession(pith, { calls: ["Workflow"], project: "/projects/other" });
    pith.wait(60 * DAY_MS);
    await playSessions(pith);
    await pith.sweep();
    expect((await pith.item(TOOLS)).parts.map(({ name }) => name)).toEqual(["ScheduleWakeup"]);
  });

  test("a server that has only just been added, or that has been removed", async () => {
    const pith = await startAdvised();
    await playSessions(pith, { tools: CORE });
    await playSessions(pith, { tools: [...CORE, ...TRACKER] }, 2);
    expect(await pith.ids()).toEqual([]);
    await playSession(pith, { tools: [...CORE, ...TRACKER] });
    await playSession(pith, { tools: CORE, project: "/projects/other" });
    expect(await pith.ids()).toEqual([SERVER]);
    await playSession(pith, { tools: CORE });
    expect(await pith.ids()).toEqual([]);
  });
});

describe("each agent's own setting", () => {
  test("Claude Code denies a tool or a server by its bare name", async () => {
    const pith = await startAdvised();
    await playSessions(pith, { tools: ALL });
    expect(keysOf(await pith.preview(SERVER))).toEqual(['permissions.deny "mcp__tracker"']);
    expect(keysOf(await pith.preview(TOOLS, { keep: ["Workflow"] }))).toEqual(['permissions.deny "ScheduleWakeup"']);
    await expect(pith.preview(TOOLS, { keep: ["Workflo"] })).rejects.toThrow('"Workflo" is not one of');
    await expect(pith.preview(TOOLS, { keep: ["Workflow", "ScheduleWakeup"] })).rejects.toThrow("nothing to change");
  });

  test("OpenCode's servers are told apart by its settings, and a project's is left to the user", async () => {
    const project = scratchDir();
    writeTree(project, { "opencode.json": '{"mcp": {"docs": {}}}' });
    const pith = await startAdvised({
      files: { ".config/opencode/opencode.json": '{"mcp": {"git": {}, "git.hub": {}, "pith": {}}}' },
    });
    const tools = ["bash", "webfetch", "git_log", "git_hub_search", "docs_find", "pith_pith_recall"].map((name) =>
      tool(name),
    );
    await playSessions(pith, { agent: "opencode", project, tools, calls: ["git_log"] });
    const { items } = await pith.report();
    expect(Object.fromEntries(items.map(({ id, canApply }) => [id, canApply]))).toEqual({
      "opencode:server:git.hub": true,
      "opencode:server:docs": false,
    });
    expect(keysOf(await pith.preview("opencode:server:git.hub"))).toEqual(["mcp.git.hub.enabled false"]);
    await expect(pith.apply("opencode:server:docs")).rejects.toThrow("where it is defined");
  });

  test("Gemini CLI excludes a server, and a call counts even if its name was cut", async () => {
    const long = "a-server-with-a-very-long-name";
    const cut = `${`mcp_${long}`.slice(0, 30)}...${"x".repeat(30)}`;
    const pith = await startAdvised({
      files: { ".gemini/settings.json": JSON.stringify({ mcpServers: { "my docs": {}, [long]: {} } }) },
    });
    const tools = ["read_file", "mcp_my_docs_find", `mcp_${long}_get`, cut].map((name) => tool(name));
    await playSessions(pith, { agent: "gemini-cli", tools, calls: [cut] });
    expect(await pith.ids()).toEqual(["gemini-cli:server:my docs"]);
    expect(keysOf(await pith.preview("gemini-cli:server:my docs"))).toEqual(['mcp.excluded "my docs"']);
  });

  test("Codex's namespaces count as called by a member's name, or from a script", async () => {
    const servers = ["my-docs", "named", "scripted"];
    const config = servers.map((name) => `[mcp_servers.${name}]\ncommand = "x"\n`).join("");
    const pith = await startAdvised({ files: { ".codex/config.toml": config } });
    const tools = ["mcp__my_docs", "mcp__named", "mcp__scripted", "mcp__plugin", "goals"].map((name) => ({
      type: "namespace",
      name,
      tools: [tool(`use_${name.slice(5)}`)],
    }));
    const calls = [
      { type: "function_call", call_id: "a", name: "use_named", namespace: "mcp__named", arguments: "{}" },
      { type: "custom_tool_call", call_id: "b", name: "exec", input: "await tools.mcp__scripted__other({})" },
    ].flatMap((call) => [call, { type: `${call.type}_output`, call_id: call.call_id, output: "ok" }]);
    for (const content of ["one", "two", "three"]) {
      const body = { model: "gpt-5.5", tools, input: [{ role: "user", content }, ...calls] };
      await recorded(pith, "/v1/responses", body, { "user-agent": "codex" });
    }
    const { items } = await pith.report();
    expect(Object.fromEntries(items.map(({ id, canApply }) => [id, canApply]))).toEqual({
      "codex:server:my-docs": true,
      "codex:server:plugin": false,
      "codex:tools": true,
    });
    expect(keysOf(await pith.apply("codex:server:my-docs"))).toEqual(["mcp_servers.my-docs.enabled false"]);
    expect(keysOf(await pith.apply("codex:tools"))).toEqual(["features.goals false"]);
  });

  test.each([
    ["qwen-code", ".qwen/settings.json", "tool_call", { name: "mcp__used__get" }, 'mcp.excluded "my-docs"', "my-docs"],
    [
      "pi",
      ".pi/agent/mcp.json",
      "codemode",
      { code: "1;\nmcp__used__get()" },
      "mcpServers.my-docs.enabled false",
      "my_docs",
    ],
  ])("%s's server counts as called through another tool", async (agent, file, caller, input, key, prefix) => {
    const pith = await startAdvised({ files: { [file]: JSON.stringify({ mcpServers: { "my-docs": {}, used: {} } }) } });
    const tools = [caller, "mcp__used__get", `mcp__${prefix}__get`, "mcp__plugin__get"].map((name) => tool(name));
    await playSessions(pith, { agent: `${agent}/1`, tools, calls: [caller], input });
    const canApply = Object.fromEntries((await pith.report()).items.map(({ id, canApply }) => [id, canApply]));
    expect(canApply).toEqual({ [`${agent}:server:my-docs`]: true, [`${agent}:server:plugin`]: false });
    expect(keysOf(await pith.preview(`${agent}:server:my-docs`))).toEqual([key]);
  });

  test("Copilot CLI's built-in server is not taken for the user's of a like name", async () => {
    const pith = await startAdvised({ files: { ".copilot/mcp-config.json": '{"mcpServers": {"github": {}}}' } });
    const tools = ["github-search", "github-mcp-server-search"].map((name) => tool(name));
    const before = () => ({ system: "You are the GitHub Copilot CLI." });
    await playSessions(pith, { agent: "sdk", tools, before });
    expect(await pith.item("copilot-cli:server:github-mcp-server")).toMatchObject({ canApply: false });
    expect((await pith.item("copilot-cli:server:github")).evidence).toContain("It adds 1 tool ");
    expect(keysOf(await pith.preview("copilot-cli:server:github"))).toEqual(['disabledMcpServers "github"']);
  });

  test("another client's unused server is named, with nothing to apply", async () => {
    const pith = await startAdvised();
    await playSessions(pith, { agent: "mine", tools: ALL });
    expect((await pith.report()).items).toMatchObject([{ id: "other:server:tracker", canApply: false }]);
  });
});

describe("what is kept", () => {
  const storedIn = ({ dataDir }) =>
    readdirSync(dataDir, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => readFileSync(join(entry.parentPath, entry.name), "latin1"))
      .join();

  test("names and no text, until an erase; what was applied can still be undone", async () => {
    const pith = await startAdvised();
    await playSessions(pith, { tools: ALL, system: "\nkeep this private private" });
    await pith.apply(TOOLS);
    expect(storedIn(pith)).toContain("mcp__tracker__get_issue");
    expect(storedIn(pith)).not.toContain("private private");

    await pith.client.call("eraseEverything");
    expect(storedIn(pith)).not.toMatch(/mcp__tracker|projects\/shop/);
    expect(await pith.report()).toMatchObject({ items: [], agents: [], applied: [{ id: TOOLS }] });
    await pith.undo(TOOLS);
    await playSessions(pith, { tools: ALL });
    expect(await pith.ids()).toEqual([SERVER, TOOLS]);
  });

  test("no longer than the records", async () => {
    const pith = await startAdvised();
    await pith.client.call("putGatewaySettings", { body: { retention: { requestDays: 1 } } });
    await playSessions(pith, { tools: ALL, calls: ["CalledOnce"] });
    pith.wait(3 * DAY_MS);
    await pith.sweep();
    expect(await pith.report()).toMatchObject({ items: [], agents: [] });
    await pith.restart(() => expect(storedIn(pith)).not.toMatch(/mcp__tracker|CalledOnce/));
  });

  test("nothing of the sample, a refused request or a side call", async () => {
    const pith = await startAdvised();
    await playSessions(pith, { tools: [] });
    await pith.client.call("playSample");
    pith.provider.respond = (_, response) => void response.writeHead(400).end("{}");
    await playSessions(pith);
    expect((await pith.report()).agents).toEqual([]);
  });
});
