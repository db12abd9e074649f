import { expect, test } from "vitest";
import { upstreamOfTicket } from "../../../src/main/agents/address.ts";
import { PROXY } from "../homes.js";
import { connected } from "../scratch-home.js";

const FILE = ".config/opencode/opencode.json";

test("only the providers in use are named, so that its default model stays", () => {
  const { files } = connected("opencode", { ".local/share/opencode/auth.json": '{"openai":{"type":"api"}}' });
  expect(Object.keys(JSON.parse(files[FILE]).provider)).toEqual(["openai"]);
});

test("two providers of one dialect each keep their own upstream", () => {
  const local = { npm: "@ai-sdk/openai-compatible", options: { baseURL: "{env:LOCAL_URL}/v1" } };
  const config = JSON.stringify({ provider: { openai: {}, local } });
  const agent = connected("opencode", { [FILE]: config }, { LOCAL_URL: PROXY });
  const [, ticket] = /\/via\/([^/]+)\/secret\/[^/]+\/v1$/.exec(
    JSON.parse(agent.files[FILE]).provider.local.options.baseURL,
  );
  expect(upstreamOfTicket(agent.target().token, ticket)).toBe(`${PROXY}/v1`);
  expect(agent.connections.get("opencode").routes).toEqual({});
});

test("each provider that cannot be routed is named", () => {
  const { problems } = connected("opencode", {
    [FILE]: '{"model":"github-copilot/gpt-5","provider":{"anthropic":{}}}',
  });
  expect(problems).toEqual([expect.stringContaining('"github-copilot" goes past Pith')]);
});

test.each([
  [{ accountId: "a1" }, {}, false],
  [{}, {}, true],
  [{ accountId: "a1" }, { OPENAI_BASE_URL: `${PROXY}/v1` }, true],
])("a ChatGPT login with %j and the variables %j goes past Pith: %s", (account, env, past) => {
  const logins = JSON.stringify({ openai: { type: "oauth", ...account } });
  const { files, problems } = connected("opencode", { ".local/share/opencode/auth.json": logins }, env);
  expect(JSON.parse(files[FILE]).provider.openai.options.baseURL.endsWith("/v1")).toBe(past);
  expect(problems).toEqual(past ? [expect.stringContaining("ChatGPT login goes past Pith")] : []);
});
