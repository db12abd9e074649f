import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Command } from "commander";
import { auditedAgents } from "../../shared/agents.ts";
import { type AuditProgress, type AuditReport, DEFAULT_AUDIT_LIMIT, TOKEN_USES } from "../../shared/api/audit.ts";
import type { Client } from "../../shared/api/client.ts";
import { undisguised } from "../../shared/api/filters.ts";
import { notesOn, reasonFor } from "../../shared/audit-notes.ts";
import { DEFAULT_SETTINGS } from "../../shared/settings/compression.ts";
import { MODE_GUIDE } from "../../shared/settings/modes.ts";
import { ownGateway } from "../data-dir.ts";
import { count, money, share } from "./figures.ts";
import { type GatewayFlags, parseCount, withGatewayFlags } from "./options.ts";
import { examples, type JsonFlag, jsonOption, print, showStatus, table } from "./output.ts";

const POLL_MS = 250;
const INTERRUPTED = 130;

interface Flags extends GatewayFlags, JsonFlag {
  limit: number;
  defaults?: boolean;
}

interface Wanted {
  path?: string;
  limit: number;
}

const onProgress = ({ filesDone, files, percent }: AuditProgress) =>
  showStatus(`Replaying: ${filesDone} of ${files} files, ${Math.round(percent)}%`);

async function auditInGateway(client: Client, body: Wanted): Promise<AuditReport> {
  let state = await client.call("startAudit", { body });
  process.on("SIGINT", () => client.call("stopAudit").finally(() => process.exit(INTERRUPTED)));
  while (state.running) {
    onProgress(state.running);
    await sleep(POLL_MS);
    state = await client.call("getAudit");
  }
  if (state.problem || !state.report) throw new Error(state.problem ?? "The audit's report was erased.");
  return state.report;
}

async function auditHere(wanted: Wanted, dataDir: string): Promise<AuditReport> {
  const { runAudit } = await import("../audit/run-audit.ts");
  const { builtinCatalog } = await import("../catalog/builtin-catalog.ts");
  const catalog = builtinCatalog();
  const setup = { settings: DEFAULT_SETTINGS, catalog, combos: [], prices: [] };
  return runAudit({ ...wanted, setup, env: process.env, dataDir, onProgress });
}

function linesOf(report: AuditReport, withDefaults: boolean): string[] {
  const totals = [
    ["Conversations", count(report.conversations)],
    ["Model calls", count(report.calls)],
    ["Prompt tokens", count(report.promptTokens)],
    ["Bill without Pith", money(report.spentUsd ?? null)],
  ];
  const uses = report.tokensByUse.map(({ use, tokens, percent }) => [TOKEN_USES[use], count(tokens), share(percent)]);
  const modes = report.modes.map((figures) => [
    MODE_GUIDE[figures.mode].label,
    money(figures.savedUsd),
    share(figures.billSavedPercent),
    share(figures.flatBillSavedPercent),
    share(figures.tokensSavedPercent),
    `${count(figures.lostActions)} of ${count(report.actions)}`,
    `${count(figures.lostEdits)} of ${count(report.edits)}`,
  ]);
  return [
    ...table(totals, 1),
    "",
    ...table([["Where the tokens went", "Tokens", "Share"], ...uses], 1),
    "",
    ...table(
      [["Mode", "Saved", "Of the bill", "At one price", "Of the tokens", "Actions hit", "Edits hit"], ...modes],
      1,
    ),
    "",
    `Recommended: ${MODE_GUIDE[report.recommended].label} (pith mode ${report.recommended}). ${reasonFor(report)}`,
    "",
    "At one price: the share of the bill if all models cost the same.",
    "Hit: it used a name or a line that the mode would have left out.",
    ...(withDefaults ? ["Run with the default settings. While Pith is running, the audit uses yours."] : []),
    ...notesOn(report).map(undisguised),
  ];
}

export function addAudit(program: Command): void {
  withGatewayFlags(program.command("audit"))
    .description(`replay your ${auditedAgents()} transcripts under each mode, offline`)
    .argument("[path]", "a transcript, a recording or a folder of them, in place of the agents' own")
    .option("--limit <files>", "how many of the newest files to read", parseCount, DEFAULT_AUDIT_LIMIT)
    .option("--defaults", "use the default settings, and leave a running gateway alone")
    .addOption(jsonOption())
    .addHelpText("after", examples("pith audit", "pith audit ./recordings --limit 20 --json"))
    .action(async (path: string | undefined, flags: Flags) => {
      const wanted = { path: path && resolve(path), limit: flags.limit };
      const gateway = flags.defaults ? undefined : await ownGateway(flags.dataDir, flags.port);
      const audit = gateway ? auditInGateway(gateway.client, wanted) : auditHere(wanted, flags.dataDir);
      const report = await audit.finally(() => showStatus(""));
      print(flags, report, linesOf(report, !gateway));
    });
}
