import { execFile } from "node:child_process";
import { readdirSync } from "node:fs";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { packagePath } from "../../src/main/paths.ts";
import { scratchDir, startPith } from "../support/gateway.js";

const demo = async (...flags) =>
  (await promisify(execFile)(process.execPath, [packagePath("src/main/cli/index.ts"), "demo", ...flags])).stdout;

test("the sample plays through a running gateway, reaches no provider and stays out of the totals", async () => {
  const { client, provider, dataDir } = await startPith();
  await client.call("playSample");
  const summary = JSON.parse(await demo("--data-dir", dataDir, "--json"));
  expect(summary.compressedTokens).toBeLessThan(summary.originalTokens);
  expect(summary.requests.map(({ turn, sample }) => [turn, sample])).toEqual(
    summary.requests.map((_, at) => [at, true]),
  );
  expect((await client.call("listRequests")).requests).toEqual(summary.requests.toReversed());
  expect(await client.call("getOverview")).toMatchObject({ hasTraffic: false, totals: { today: { requests: 0 } } });
  expect(provider.requests).toEqual([]);
}, 30_000);

test("with no gateway it uses a temporary one, and leaves the data directory alone", async () => {
  const { provider } = await startPith();
  const dataDir = scratchDir();
  const notPith = new URL(provider.url).port;
  expect(await demo("--data-dir", dataDir, "--port", notPith)).toMatch(/total +[\d,]+ +[\d,]+ +[1-9]\d\.\d%/);
  expect(readdirSync(dataDir)).toEqual([]);
}, 30_000);
