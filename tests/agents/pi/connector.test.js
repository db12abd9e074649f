import { expect, test } from "vitest";
import { PROXY } from "../homes.js";
import { connected, scratchHome } from "../scratch-home.js";

const FILE = ".pi/agent/models.json";
const KEY = { ANTHROPIC_API_KEY: "sk-secret" };
const homeWith = (providers, more) => ({ [FILE]: JSON.stringify({ providers }), ...more });
const providersOf = ({ files }) => JSON.parse(files[FILE]).providers;
const chat = (baseUrl) => ({ baseUrl, api: "openai-completions", models: [{ id: "coder" }] });

test("only the providers in use are named, each with its API's version path, and recall is a tool of its own", () => {
  const agent = connected("pi", { ".pi/agent/auth.json": '{"openai":{"type":"api_key"}}' }, { GEMINI_API_KEY: "k" });
  expect(providersOf(agent)).toEqual({
    openai: { baseUrl: expect.stringMatching(/\/v1$/) },
    google: { baseUrl: expect.stringMatching(/\/v1beta$/) },
  });
  expect(JSON.parse(agent.files[".pi/agent/mcp.json"]).mcpServers.pith.exposure).toBe("direct");
});

test("a provider of the user's own keeps its upstream in every API, and a model its own", () => {
  const models = [{ id: "a" }, { id: "b", api: "anthropic-messages", baseUrl: `${PROXY}/b` }];
  const agent = connected("pi", homeWith({ work: { ...chat(`${PROXY}/v1`), models } }));
  const { work } = providersOf(agent);
  expect(agent.upstreamOf(work.baseUrl, "anthropic")).toBe(`${PROXY}/v1`);
  expect(agent.upstreamOf(work.models[1].baseUrl, "anthropic")).toBe(`${PROXY}/b`);
  expect(agent.launch()).toMatchObject({ upstreams: [], faults: [{ remedy: "Use `pith connect pi`." }] });
});

test.each([
  ["a ChatGPT login", {}, '{"openai":{"type":"oauth"}}', "ChatGPT login"],
  ["a built-in provider whose address Pith does not know", {}, '{"groq":{"type":"api_key"}}', '"groq"'],
  ["an API that Pith does not speak", { work: { baseUrl: PROXY, api: "mistral-conversations" } }, "{}", '"work"'],
  ["a service that pi knows only by its host", { work: chat("https://api.deepseek.com") }, "{}", "which service"],
])("%s goes direct, and is named", (_, providers, logins, problem) => {
  const agent = connected("pi", homeWith(providers, { ".pi/agent/auth.json": logins }), KEY);
  expect(providersOf(agent)).toEqual({ ...providers, anthropic: { baseUrl: expect.stringContaining("/agent/pi/") } });
  expect(agent.problems).toEqual([expect.stringContaining(problem)]);
});

test("a service that pi knows by its id goes through Pith", () => {
  const agent = connected("pi", homeWith({ deepseek: chat("https://api.deepseek.com") }));
  expect(agent.status()).toMatchObject({ upstreams: ["https://api.deepseek.com"], faults: [] });
});

test("a proxy in its own settings is kept off loopback", () => {
  const { files } = connected("pi", { ".pi/agent/settings.json": JSON.stringify({ httpProxy: PROXY }) });
  expect(files[".pi/agent/extensions/pith-loopback.js"]).toContain("127.0.0.1");
});

test("a subcommand stays the first argument", () => {
  expect(scratchHome("pi", {}).launch({ args: ["mcp", "list"] }).args).toEqual([]);
});
