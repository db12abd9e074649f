import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseEnv } from "node:util";
import { expect, test } from "vitest";
import { writeTree } from "../../support/files.js";
import { scratchDir } from "../../support/gateway.js";
import { HOMES, PROXY } from "../homes.js";
import { connected, scratchHome } from "../scratch-home.js";

const FILE = ".qwen/settings.json";
const PLAN = "https://coding-intl.dashscope.aliyuncs.com/v1";
const METERED = "https://dashscope.aliyuncs.com/compatible-mode/v1";
const settingsWith = (openai, more) => ({
  security: { auth: { selectedType: "openai" } },
  model: { name: "coder", baseUrl: openai.at(-1).baseUrl },
  modelProviders: { openai },
  ...more,
});
const homeWith = (...parts) => ({ [FILE]: JSON.stringify(settingsWith(...parts)) });
const savedIn = ({ home }) => JSON.parse(readFileSync(join(home, FILE), "utf8"));
const TWO = [
  { id: "coder", baseUrl: `${PROXY}/v1` },
  { id: "coder", baseUrl: PLAN },
];

test("of two models with one id the chosen one stays chosen, and keeps Alibaba's caching", () => {
  const agent = connected("qwen-code", homeWith([{ id: "max", baseUrl: PLAN }, ...TWO]));
  const { model, modelProviders } = savedIn(agent);
  const urls = modelProviders.openai.map(({ baseUrl }) => baseUrl);
  expect(urls.map((url) => agent.upstreamOf(url, "openai"))).toEqual([PLAN, `${PROXY}/v1`, PLAN]);
  const caching = parseEnv(agent.files[".qwen/.env"]).DASHSCOPE_PROXY_BASE_URL;
  expect([model.baseUrl, urls[0], urls[2]]).toEqual([caching, caching, caching]);
  expect(agent.problems).toEqual([]);
});

test.each([
  ["a second address of Alibaba's", { openai: [{ id: "other", baseUrl: METERED }, ...TWO] }, METERED],
  ["Anthropic's own API", { openai: TWO, anthropic: [{ id: "claude" }] }, "https://api.anthropic.com"],
  ["a host that it adapts to", { openai: [{ id: "x", baseUrl: "https://api.cerebras.ai/v1" }, ...TWO] }, "cerebras"],
])("%s goes direct, and is named", (_, modelProviders, url) => {
  const agent = connected("qwen-code", homeWith(TWO, { modelProviders }));
  expect(agent.problems).toEqual([expect.stringContaining(url)]);
  expect(agent.status().upstreams).toEqual([PLAN, `${PROXY}/v1`]);
});

test("variables, protocols and the Responses API's path are read as Qwen Code reads them", () => {
  const modelProviders = {
    work: [{ id: "coder", baseUrl: "$WORK/llm", wireApi: "responses" }],
    gemini: [{ id: "flash" }],
    unmapped: [{ id: "skipped", baseUrl: "https://unused.example.test" }],
  };
  const files = homeWith(TWO, { modelProviders, providerProtocol: { work: "openai" } });
  const agent = connected("qwen-code", { ...files, ".env": `WORK=${PROXY}\n` });
  expect(agent.status().upstreams).toEqual([`${PROXY}/llm/v1`, "https://generativelanguage.googleapis.com"]);
});

test("what /auth and /model save while it is connected gets the providers' own URLs back", () => {
  const agent = connected("qwen-code", homeWith(TWO));
  const settings = savedIn(agent);
  const [first] = settings.modelProviders.openai;
  settings.model.baseUrl = first.baseUrl;
  settings.modelProviders.openai.unshift({ id: "new", baseUrl: METERED }, { ...first, id: "copy" });
  writeFileSync(join(agent.home, FILE), JSON.stringify(settings));
  expect(agent.status()).toMatchObject({ state: "broken", mend: "connect" });
  agent.disconnect();
  const openai = [{ id: "new", baseUrl: METERED }, { ...TWO[0], id: "copy" }, ...TWO];
  expect(savedIn(agent)).toEqual(settingsWith(openai, { model: { name: "coder", baseUrl: TWO[0].baseUrl } }));
});

test("what they save during a run holds no secret, and is put right when it ends", () => {
  const agent = scratchHome("qwen-code", homeWith(TWO));
  const { files, finish } = agent.launch();
  expect(files["settings.json"]).not.toContain(agent.target().secret);
  const { model, modelProviders } = JSON.parse(files["settings.json"]);
  writeTree(agent.home, homeWith(modelProviders.openai, { model: { ...model, name: "coder" } }));
  finish();
  expect(savedIn(agent)).toMatchObject(settingsWith(TWO));
  expect(JSON.stringify(savedIn(agent))).not.toMatch(/pith/i);
});

test("a run keeps the administrator's settings", () => {
  const system = join(scratchDir(), "settings.json");
  writeFileSync(system, '{"permissions": {"deny": ["Bash(rm *)"]}}');
  const { files, env } = scratchHome("qwen-code", homeWith(TWO), { QWEN_CODE_SYSTEM_SETTINGS_PATH: system }).launch();
  expect(JSON.parse(files["settings.json"]).permissions).toEqual({ deny: ["Bash(rm *)"] });
  expect(env.QWEN_CODE_SYSTEM_DEFAULTS_PATH).toBe(join(system, "../system-defaults.json"));
});

test("a base URL in the shell cannot be connected, and a run follows it", () => {
  const agent = scratchHome("qwen-code", {}, { OPENAI_API_KEY: "k", OPENAI_BASE_URL: `${PROXY}/v1` });
  expect(() => agent.connect()).toThrow("OPENAI_BASE_URL is set");
  expect(agent.launch().upstreams).toEqual([`${PROXY}/v1`]);
});

test("a key with no base URL goes on to Alibaba, as it did, and never to OpenAI", () => {
  const files = { [FILE]: '{"security": {"auth": {"selectedType": "openai"}}}' };
  expect(connected("qwen-code", files).status().upstreams).toEqual([METERED]);
});

test("its own login is refused", () => {
  const agent = scratchHome("qwen-code", { [FILE]: '{"security": {"auth": {"selectedType": "qwen-oauth"}}}' });
  expect(() => agent.connect()).toThrow('"qwen-oauth" goes past Pith');
});

test("with folder trust on, a run follows only a trusted project", () => {
  const folder = scratchDir();
  writeTree(folder, HOMES["qwen-code"].project);
  const security = { auth: { selectedType: "openai" }, folderTrust: { enabled: true } };
  const agent = scratchHome("qwen-code", homeWith([TWO[1]], { security }));
  expect(agent.launch({ folder }).upstreams).toEqual([PLAN]);
  writeTree(agent.home, { ".qwen/trustedFolders.json": JSON.stringify({ [folder]: "TRUST_FOLDER" }) });
  expect(agent.launch({ folder }).upstreams).toEqual([`${PROXY}/v1`]);
});

test("Pith's own address in a variable is never taken for the default provider", () => {
  const agent = connected("qwen-code", { ".qwen/.env": `OPENAI_API_KEY=k\nOPENAI_BASE_URL=${PROXY}/v1\n` });
  const { OPENAI_BASE_URL } = parseEnv(agent.files[".qwen/.env"]);
  agent.connections.env.OPENAI_BASE_URL = OPENAI_BASE_URL;
  expect(agent.status()).toMatchObject({ state: "waiting", upstreams: [`${PROXY}/v1`] });
  expect(() => scratchHome("qwen-code", {}, { OPENAI_API_KEY: "k", OPENAI_BASE_URL }).launch()).toThrow(
    "points at Pith",
  );
});
