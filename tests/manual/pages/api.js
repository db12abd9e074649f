import { expect } from "vitest";
import { ASK, chat, talk } from "../../support/wires.js";

export default {
  async "TOKEN="({ pith, shell, text }) {
    expect(await shell(`unset TOKEN; ${text}; printf %s "$TOKEN"`)).toBe(pith.token);
  },
  async "/api/settings/gateway"({ pith, run }) {
    expect(JSON.parse(await run()).settings).toMatchObject({ anthropicUrl: pith.provider.url, prices: [] });
  },
  async defaultMode({ pith, run }) {
    await run();
    const { history, headers } = await talk(pith, chat, [{ user: `${ASK.user} They fail on every run. Thanks!` }]);
    expect(headers.get("x-omniroute-compression")).toBe("stacked; source=default");
    expect(history[0].content).toBe(`${ASK.user} They fail on every run.`);
  },
  async "/api/compression/preview"({ pith, run }) {
    expect(JSON.parse(await run()).compressed).toBe(
      "user: Could you explain why the build is basically so slow today?",
    );
    expect(pith.provider.requests).toEqual([]);
  },
  async "/api/context/rtk/test"({ run }) {
    expect(JSON.parse(await run())).toMatchObject({ text: "FAIL a.test.ts", detection: { command: "npm test" } });
  },
  async "unknown key"({ pith, text }) {
    const refusal = JSON.parse(text);
    const response = await pith.fetch("PUT", "/api/settings/compression", { [refusal.error.details[0].field]: 1 });
    expect(await response.json()).toEqual(refusal);
  },
  async "/mcp"({ run }) {
    expect(JSON.parse(await run()).result.tools.map(({ name }) => name)).toContain("pith_recall");
  },
};
