import { expect, test } from "vitest";
import { assertOwnKey } from "../../../src/main/gateway/proxy/destination.ts";

const ANTHROPIC = "https://api.anthropic.com";
const OPENAI = "https://api.openai.com/v1";
const bearer = (key) => ({ authorization: `Bearer ${key}` });
const long = "x".repeat(48);

// The check is called by itself, since these hosts must never be reached from a test.
test.each([
  [ANTHROPIC, { "x-api-key": `sk-ant-api03-${long}` }, false],
  [ANTHROPIC, bearer(`sk-ant-oat01-${long}`), false],
  [ANTHROPIC, {}, false],
  [ANTHROPIC, bearer("company-proxy-token"), true],
  [ANTHROPIC, { "x-api-key": `sk-or-v1-${long}` }, true],
  [OPENAI, bearer(`sk-proj-${long}`), false],
  [OPENAI, bearer(`eyJ${long}`), false],
  [OPENAI, bearer(`sk-or-v1-${long}`), true],
  [OPENAI, bearer("sk-1234"), true],
  ["https://proxy.example/v1", bearer("company-proxy-token"), false],
])("a connected agent's request for %s with %j is refused: %s", (baseUrl, headers, refused) => {
  const check = (address) => () => assertOwnKey([{ baseUrl, headers }], address);
  if (refused) expect(check({ agent: "opencode" })).toThrow("its key is another service's");
  else expect(check({ agent: "opencode" })).not.toThrow();
  expect(check({})).not.toThrow();
});
