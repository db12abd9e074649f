import { expect } from "vitest";
import { plainReply } from "../../support/provider.js";
import { spend } from "../../support/quota.js";
import { ASK, chat, talk } from "../../support/wires.js";

export default {
  async "pith stats"({ pith, run }) {
    const { spentUsd } = await pith.recordOf(() => talk(pith, chat, [ASK]));
    expect(JSON.parse(await run())).toMatchObject({ by: "day", rows: [{ requests: 1, spentUsd }] });
  },
  async "/api/export/requests"({ pith, run }) {
    const { id } = await pith.recordOf(() => talk(pith, chat, [ASK]));
    expect((await run()).trim().split("\n")).toEqual([
      expect.stringContaining("spentUsd"),
      expect.stringContaining(id),
    ]);
  },
  async '"dailyLimit"'({ pith, text }) {
    const body = JSON.parse(text);
    await pith.client.call("putGatewaySettings", { body });
    const spendAll = async () => (await spend(pith, body.dailyLimit.usd + 1)).status;
    expect([await spendAll(), await spendAll()]).toEqual([200, 402]);
  },
  async '"prices"'({ pith, text }) {
    const body = JSON.parse(text);
    const [{ model, input, cacheRead }] = body.prices;
    await pith.client.call("putGatewaySettings", { body });
    pith.provider.respond = ({ url }) => plainReply(url, { prompt: 3000, read: 2000, output: 0 });
    const { costUsd } = await pith.recordOf(() => talk(pith, chat, [ASK], { model }));
    expect(costUsd).toBeCloseTo((1000 * input + 2000 * cacheRead) / 1e6, 9);
  },
};
