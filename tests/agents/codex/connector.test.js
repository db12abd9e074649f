import { parse as parseToml } from "smol-toml";
import { expect, test } from "vitest";
import { PROXY } from "../homes.js";
import { connected } from "../scratch-home.js";

test("a custom provider keeps its name, so that its past sessions stay listed", () => {
  const config = `model_provider = "work"\n[model_providers.work]\nname = "Work"\nbase_url = "${PROXY}/api"\n`;
  const agent = connected("codex", { ".codex/config.toml": config });
  expect(parseToml(agent.files[".codex/config.toml"])).toMatchObject({
    model_provider: "work",
    model_providers: { work: { base_url: "http://127.0.0.1:4000/agent/codex/v1" } },
  });
  expect(agent.status().upstreams).toEqual([`${PROXY}/api`]);
});

test("a provider whose address is unknown is refused", () => {
  expect(() => connected("codex", { ".codex/config.toml": 'model_provider = "ollama"' })).toThrow('"ollama"');
});
