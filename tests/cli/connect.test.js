import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { HOMES } from "../agents/homes.js";
import { commandFor } from "../support/command.js";
import { readTree, writeTree } from "../support/files.js";
import { scratchDir, startPith } from "../support/gateway.js";
import { startProvider } from "../support/provider.js";
import { servePith } from "../support/served.js";

async function withAgents(files = { ...HOMES.codex.files, ...HOMES.aider.files }) {
  const pith = await startPith();
  writeTree(pith.home, files);
  return { pith, command: commandFor(pith), before: readTree(pith.home) };
}

test("a dry run shows the change and writes nothing", async () => {
  const { pith, command, before } = await withAgents();
  const { stdout } = await command("connect", "codex", "--dry-run");
  expect(stdout).toContain(`openai_base_url = "${pith.url}/agent/codex/secret/pith-secret-…/v1"`);
  expect(readTree(pith.home)).toEqual(before);
});

test("with no name, every agent found is connected, and then disconnected", async () => {
  const { pith, command, before } = await withAgents();
  const { json } = await command("connect", "--json");
  expect(json.agents).toMatchObject([
    { id: "codex", connected: true },
    { id: "aider", connected: true },
  ]);
  expect((await command("disconnect")).code).toBe(0);
  expect(readTree(pith.home)).toEqual(before);
});

test("an agent with no provider that Pith can reach fails the command only when it is named", async () => {
  const { command } = await withAgents({ ...HOMES.aider.files, ".copilot/config.json": "{}" });
  const refused = { id: "copilot-cli", connected: false, error: expect.stringContaining("GitHub's models") };
  expect(await command("connect", "--json")).toMatchObject({
    code: 0,
    json: { agents: [refused, { connected: true }] },
  });
  expect(await command("connect", "copilot", "--json")).toMatchObject({ code: 1, json: { agents: [refused] } });
});

test("one agent's broken file fails the command, and the others still connect", async () => {
  const { command } = await withAgents({ ...HOMES.aider.files, [HOMES.codex.file]: HOMES.codex.broken });
  expect(await command("connect", "--json")).toMatchObject({
    code: 1,
    json: { agents: [{ connected: false, error: expect.stringContaining("does not parse") }, { connected: true }] },
  });
});

test("after a crash, doctor names the dead address and disconnect mends it without the gateway", async () => {
  const { pith, command, before } = await withAgents();
  await pith.client.call("connectAgent", { params: { id: "codex" } });
  const filesOf = (folder) => Object.fromEntries(Object.entries(readTree(folder)).filter(([, text]) => text !== null));
  const left = [pith.home, `${pith.dataDir}/agents`].map((folder) => [folder, filesOf(folder)]);
  await pith.restart(async () => {
    // A killed gateway leaves the files as they were while it ran.
    for (const [folder, files] of left) writeTree(folder, files);
    expect((await command("doctor")).stdout).toContain("Codex still points at Pith, which is not running.");
    expect(await command("disconnect", "codex")).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/^Codex is disconnected/),
    });
    expect(readTree(pith.home)).toEqual(before);
  });
  expect(readTree(pith.home)).toEqual(before);
});

test("an agent that this shell sends elsewhere than the gateway knows is not connected", async () => {
  const { pith, before } = await withAgents();
  const elsewhere = `${pith.provider.url}/corp`;
  const result = await commandFor(pith, { ANTHROPIC_BASE_URL: elsewhere })("connect", "claude-code");
  expect(result).toMatchObject({ code: 1, stdout: expect.stringContaining(elsewhere) });
  expect(readTree(pith.home)).toEqual(before);
});

test.skipIf(process.platform === "win32")("serve restores the agents, however often Ctrl-C reaches it", async () => {
  const home = scratchDir();
  writeTree(home, HOMES.codex.files);
  const before = readTree(join(home, ".codex"));
  const provider = await startProvider();
  onTestFinished(provider.close);
  const pith = await servePith(home, provider.url);
  onTestFinished(pith.kill);
  await pith.client.call("connectAgent", { params: { id: "codex" } });
  const pressing = setInterval(pith.interrupt, 1);
  await pith.interrupt().finally(() => clearInterval(pressing));
  expect(readTree(join(home, ".codex"))).toEqual(before);
});

test("this shell's proxy exemptions are kept, also by a gateway that starts without them", async () => {
  const { pith } = await withAgents();
  const command = commandFor(pith, { HTTPS_PROXY: pith.provider.url, no_proxy: "wiki" });
  expect((await command("connect", "codex")).code).toBe(0);
  await pith.restart();
  expect(readTree(pith.home)[".codex/.env"]).toBe(
    "NO_PROXY=wiki,127.0.0.1,localhost\nno_proxy=wiki,127.0.0.1,localhost\n",
  );
  expect((await command("doctor")).code).toBe(0);
});
