import { expect } from "vitest";
import { refusing } from "../../routing/harness.js";
import { ASK, anthropic, chat, testRun } from "../../support/wires.js";

const STEPS = [{ user: `${ASK.user} They fail on every run. Thanks!` }, testRun("cart")];
const [PROVIDER, COMBO] = ["/api/providers", '"models"'];

const ask = (pith, model, wire = anthropic) => pith.send(wire.path, wire.body(STEPS, { model }), wire.headers);

export default {
  async [PROVIDER]({ pith, local, run }) {
    await run();
    for (const wire of [anthropic, chat]) await ask(pith, "local/qwen3-coder", wire);
    expect(local.requests.map(({ url, body }) => `${url} ${body.model}`)).toEqual([
      "/v1/messages?beta=true qwen3-coder",
      "/v1/chat/completions qwen3-coder",
    ]);
  },
  async [COMBO]({ pith, local, after, run }) {
    await after(PROVIDER);
    await run();
    local.respond = refusing(429);
    await ask(pith, "fallback");
    expect([local, pith.provider].map(({ last }) => last.body.model)).toEqual(["qwen3-coder", "claude-sonnet-4-5"]);
  },
  async compressionOverride({ pith, local, after, run }) {
    await after(PROVIDER, COMBO);
    await run();
    await ask(pith, "fallback");
    expect(anthropic.results(local.last.body)[0]).toMatch(/removed: colour[\s\S]*test_case_30 PASSED/);
  },
  async assignments({ pith, local, after, run }) {
    await after(PROVIDER, COMBO, "compressionOverride");
    await run();
    await ask(pith, "fallback");
    expect(String(local.last.bytes)).toMatch(/They fail on every run[\s\S]*passing tests left out/);
  },
};
