import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Command } from "commander";
import { groupBy, round, sumBy } from "es-toolkit";
import { createClient } from "../../shared/api/client.ts";
import type { OutputOf } from "../../shared/api/endpoints.ts";
import { findGateway } from "../data-dir.ts";
import { share } from "./figures.ts";
import { type GatewayFlags, withGatewayFlags } from "./options.ts";
import { type JsonFlag, jsonOption, print } from "./output.ts";

type Played = OutputOf<"playSample">;

export function addDemo(program: Command): void {
  withGatewayFlags(program.command("demo"))
    .description("play a bundled conversation through the pipeline, with no key and no provider")
    .addOption(jsonOption())
    .action(async (flags: GatewayFlags & JsonFlag) => {
      const running = await findGateway(flags.dataDir, flags.port);
      const summary = summaryOf(await (running ? running.client.call("playSample") : playOnTemporaryGateway()));
      print(flags, summary, [
        report(summary),
        running
          ? "The dashboard shows each call before and after. The sample stays out of your totals."
          : "Start Pith and run this again to see each call before and after in the dashboard.",
      ]);
    });
}

async function playOnTemporaryGateway(): Promise<Played> {
  const { startGateway } = await import("../gateway/start.ts");
  const home = mkdtempSync(join(tmpdir(), "pith-demo-"));
  try {
    // With a home of its own, it cannot touch the settings of the user's agents.
    const gateway = await startGateway({
      port: 0,
      dataDir: join(home, "data"),
      env: { HOME: home, USERPROFILE: home },
    });
    return await createClient(gateway).call("playSample").finally(gateway.close);
  } finally {
    rmSync(home, { recursive: true, force: true, maxRetries: 3 });
  }
}

function summaryOf({ conversation, requests }: Played) {
  const originalTokens = sumBy(requests, (request) => request.originalTokens);
  const compressedTokens = sumBy(requests, (request) => request.compressedTokens);
  const steps = groupBy(
    requests.flatMap((request) => request.steps),
    (step) => step.technique,
  );
  const priced = requests.some(({ savedUsd }) => savedUsd !== null);
  return {
    conversation,
    mode: requests.at(-1)?.mode,
    model: requests.at(-1)?.model,
    originalTokens,
    compressedTokens,
    savingsPercent: round(100 * (1 - compressedTokens / originalTokens), 2),
    savedUsd: priced ? sumBy(requests, ({ savedUsd }) => savedUsd ?? 0) : null,
    techniques: Object.entries(steps)
      .map(([technique, alike]) => ({ technique, tokensSaved: sumBy(alike, (step) => step.tokensSaved) }))
      .filter(({ tokensSaved }) => tokensSaved !== 0)
      .sort((a, b) => b.tokensSaved - a.tokensSaved),
    requests,
  };
}

function report(summary: ReturnType<typeof summaryOf>): string {
  const cells = (...values: (string | number)[]) =>
    values.map((value) => value.toLocaleString("en-US").padStart(9)).join("");
  const row = (
    label: string | number,
    figures: Pick<typeof summary, `${"original" | "compressed"}Tokens` | "savingsPercent">,
  ) => cells(label, figures.originalTokens, figures.compressedTokens, share(figures.savingsPercent));
  const { mode, model, savedUsd } = summary;
  return [
    `A sample conversation, in mode ${mode}: an agent fixes a rounding bug. Prompt tokens of each model call:\n`,
    cells("call", "before", "after", "saved"),
    ...summary.requests.map((request, index) => row(index + 1, request)),
    `${row("total", summary)}\n`,
    ...summary.techniques.map(({ technique, tokensSaved }) => `${cells(tokensSaved)}  ${technique}`),
    savedUsd === null ? "" : `\nNet saving: $${savedUsd.toFixed(4)} at the prices of ${model}, with simulated caching.`,
  ].join("\n");
}
