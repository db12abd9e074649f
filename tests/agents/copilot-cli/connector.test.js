import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { HOMES, PROXY } from "../homes.js";
import { connected, scratchHome } from "../scratch-home.js";

const { file: FILE, files: USUAL } = HOMES["copilot-cli"];
const PROVIDERS = [
  { name: "work", baseUrl: `${PROXY}/v1` },
  { name: "local", type: "openai", baseUrl: "http://localhost:11434/v1" },
  { name: "cloud", type: "azure", baseUrl: "https://cloud.example.test" },
];
const home = { [FILE]: JSON.stringify({ providers: PROVIDERS }) };

test("each provider keeps its upstream, Azure is named, and recall is registered", () => {
  const agent = connected("copilot-cli", home);
  const [work, local, cloud] = JSON.parse(agent.files[FILE]).providers;
  expect([work, local].map(({ baseUrl }) => agent.upstreamOf(baseUrl, "openai"))).toEqual([
    `${PROXY}/v1`,
    PROVIDERS[1].baseUrl,
  ]);
  expect(cloud).toEqual(PROVIDERS[2]);
  expect(agent.problems).toEqual([expect.stringContaining('"cloud"')]);
  expect(JSON.parse(agent.files[".copilot/mcp-config.json"]).mcpServers.pith.url).toBe(
    "http://127.0.0.1:4000/mcp/recall",
  );
});

test("providers that are reordered while connected each get their own URL back", () => {
  const agent = connected("copilot-cli", home);
  const path = join(agent.home, FILE);
  writeFileSync(path, JSON.stringify({ providers: JSON.parse(agent.files[FILE]).providers.toReversed() }));
  agent.disconnect();
  expect(JSON.parse(readFileSync(path, "utf8")).providers).toEqual(PROVIDERS.toReversed());
});

test("a provider in the shell outranks the file: it is named, and a run follows it", () => {
  const env = { COPILOT_PROVIDER_BASE_URL: PROXY, COPILOT_PROVIDER_TYPE: "anthropic" };
  expect(() => scratchHome("copilot-cli", {}, env).connect()).toThrow("pith run -- copilot");
  const agent = connected("copilot-cli", USUAL, env);
  expect(agent.status()).toMatchObject({ state: "bypassed" });
  expect(agent.launch()).toMatchObject({ upstreams: [PROXY], files: {} });
});

test("with a proxy in its own settings, the shell must exempt loopback", () => {
  const files = { ...USUAL, ".copilot/settings.json": JSON.stringify({ proxyUrl: PROXY }) };
  expect(() => scratchHome("copilot-cli", files).connect()).toThrow("web proxy");
  expect(connected("copilot-cli", files, { NO_PROXY: "127.0.0.1" }).problems).toEqual([]);
});
