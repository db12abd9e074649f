import { expect, test } from "vitest";
import { commandFor } from "../support/command.js";
import { startPith } from "../support/gateway.js";
import { plainReply } from "../support/provider.js";

test("stats gives spend and saving by period, by kind of token, and by day, month or project", async () => {
  const pith = await startPith({ respond: ({ url }) => plainReply(url, { prompt: 100_000, output: 10_000 }) });
  const messages = [{ role: "user", content: "hi" }];
  for (const model of ["claude-sonnet-4-5", "homemade"]) {
    const body = { model, system: "Working directory: /projects/shop", messages };
    await pith.recordOf(() => pith.send("/v1/messages", body));
  }
  const run = commandFor(pith);
  const { stdout } = await run("stats");
  expect(stdout).toMatch(/^This month +2 +220,000 +≥ \$0\.45 +\$0\.00 +0\.0% +0$/m);
  expect(stdout).toMatch(/^ +Output +20,000 +\$0\.15$/m);
  expect(stdout).toContain("1 request without a price, counted in tokens only.");

  const day = new Date().toLocaleDateString("sv");
  for (const [by, name] of Object.entries({ day, month: day.slice(0, 7), project: "/projects/shop" })) {
    const figures = { requests: 2, spentUsd: expect.closeTo(0.45, 9), unknownSpendRequests: 1 };
    expect((await run("stats", "--by", by, "--json")).json).toMatchObject({
      rows: [{ name, ...figures }],
      total: figures,
    });
  }
  expect((await run("stats", "--by", "day")).stdout).toMatch(new RegExp(`^${day} +2 .*\\nTotal +2 `, "m"));
  const sessions = (await run("stats", "--by", "session")).stdout;
  expect(sessions).toMatch(new RegExp(`^${day} \\d\\d:\\d\\d \\w{8} other shop +1 .*\\$0\\.45`, "m"));
  expect(await run("stats", "--by", "year")).toMatchObject({ code: 2, stderr: expect.stringContaining("day, month") });
});
