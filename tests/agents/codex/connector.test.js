import { parse as parseToml } from "smol-toml";
import { expect, test } from "vitest";
import { readTree } from "../../support/files.js";
import { PROXY } from "../homes.js";
import { connected, scratchHome } from "../scratch-home.js";

test("a custom provider keeps its name, so that its past sessions stay listed", () => {
  const config = `model_provider = "work"\n[model_providers.work]\nname = "Work"\nbase_url = "${PROXY}/api"\n`;
  const agent = connected("codex", { ".codex/config.toml": config });
  expect(parseToml(agent.files[".codex/config.toml"])).toMatchObject({
    model_provider: "work",
    model_providers: { work: { base_url: `http://127.0.0.1:4000/agent/codex/secret/${agent.target().secret}/v1` } },
  });
  expect(agent.status().upstreams).toEqual([`${PROXY}/api`]);
});

test.each(["ollama", "lmstudio"])("for the built-in %s, the advice names a provider that Codex allows", (provider) => {
  const connect = () => connected("codex", { ".codex/config.toml": `model_provider = "${provider}"` });
  expect(connect).toThrow(`"${provider}"`);
  expect(connect).toThrow("[model_providers.local]");
});

const PROFILES = {
  ".codex/config.toml": `[model_providers.shared]\nbase_url = "${PROXY}/shared"\n`,
  ".codex/work.config.toml": `model_provider = "work"\n[model_providers.work]\nbase_url = "${PROXY}/work"\n`,
  ".codex/team.config.toml": 'model_provider = "shared"\n',
  ".codex/eu.config.toml": `openai_base_url = "${PROXY}/eu"\n`,
  ".codex/fast.config.toml": 'model = "gpt-5.5"\n',
};

test("each profile's provider is redirected where it is set, and put back", () => {
  const agent = scratchHome("codex", PROFILES);
  const before = readTree(agent.home);
  agent.connect();
  expect(JSON.stringify(readTree(agent.home))).not.toContain(PROXY);
  expect(readTree(agent.home)[".codex/fast.config.toml"]).toBe(PROFILES[".codex/fast.config.toml"]);
  expect(agent.status()).toMatchObject({
    faults: [],
    upstreams: ["eu", "shared", "work"].map((path) => `${PROXY}/${path}`),
  });
  agent.disconnect();
  expect(readTree(agent.home)).toEqual(before);
});

test("a profile that cannot be redirected is named, and stops no other", () => {
  const agent = connected("codex", {
    ".codex/a.config.toml": 'model_provider = "ollama"',
    ".codex/b.config.toml": "[",
  });
  expect(agent.status().state).toBe("bypassed");
  expect(agent.problems).toEqual([expect.stringContaining("a.config.toml"), expect.stringContaining("b.config.toml")]);
});

test.each([
  [["exec", "--profile", "work", "go"], "work"],
  [["-p", "team"], "shared"],
  [["--profile=eu"], "eu"],
  [["-c", 'model_provider="shared"'], "shared"],
])("a run with %j goes on to that provider", (args, path) => {
  expect(scratchHome("codex", PROFILES).launch({ args }).upstreams).toEqual([`${PROXY}/${path}`]);
});

test.each([[["--oss"]], [["-c", `openai_base_url="${PROXY}"`]]])(
  "a run with %j is named, and gets no secret",
  (args) => {
    const { env, faults } = scratchHome("codex", {}).launch({ args });
    expect(faults).toMatchObject([{ problem: expect.stringContaining("past Pith") }]);
    expect(JSON.stringify(env)).not.toContain("pith-secret");
  },
);

test("exemptions in its own .env outrank the shell's, so they are extended, and stop a run until then", () => {
  const files = { ".codex/.env": `HTTP_PROXY=${PROXY}\nNO_PROXY="wiki, git" # work\n` };
  const agent = scratchHome("codex", files, { NO_PROXY: "127.0.0.1" });
  expect(() => agent.launch()).toThrow("lacks 127.0.0.1");
  agent.connect();
  expect(readTree(agent.home)[".codex/.env"]).toContain('NO_PROXY="wiki,git,127.0.0.1,localhost" # work');
  expect(agent.launch().args).toContain("-c");
});

test("the preview names the loss of a workspace's routing", () => {
  const agent = scratchHome("codex", {});
  expect(agent.connections.preview("codex", agent.target(), {}).costs.join()).toContain("data residency");
});
