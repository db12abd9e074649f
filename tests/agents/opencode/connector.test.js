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
  const [, ticket] = /\/via\/([^/]+)\/v1$/.exec(JSON.parse(agent.files[FILE]).provider.local.options.baseURL);
  expect(upstreamOfTicket(agent.target().token, ticket)).toBe(`${PROXY}/v1`);
  expect(agent.connections.get("opencode").routes).toEqual({});
});

test("it is reported when no provider can be routed", () => {
  const { problems } = connected("opencode", { [FILE]: '{"model":"github-copilot/gpt-5"}' });
  expect(problems).toEqual([expect.stringContaining("None of OpenCode's providers")]);
});
