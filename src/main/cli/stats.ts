import { basename } from "node:path";
import { type Command, Option } from "commander";
import type { OutputOf } from "../../shared/api/endpoints.ts";
import { undisguised } from "../../shared/api/filters.ts";
import { type Figures, GROUPINGS, type Grouping, RANGES, type Range } from "../../shared/api/records.ts";
import { CHARGES, MISS_CAUSES } from "../../shared/record.ts";
import { notesOnSpend } from "../../shared/spend-notes.ts";
import { placeOf } from "../plan/projects.ts";
import { withAnyGateway } from "./any-gateway.ts";
import { count, money, share } from "./figures.ts";
import { type GatewayFlags, projectFolder, withGatewayFlags } from "./options.ts";
import { examples, type JsonFlag, jsonOption, print, table } from "./output.ts";

interface Flags extends GatewayFlags, JsonFlag {
  by?: Grouping;
  range?: Range;
  agent?: string;
  project?: string;
}

const HEADER = ["", "Requests", "Tokens billed", "Spent", "Saved, net", "Of the bill", "Tokens saved"];

/** A name is whatever a client sent, so it must not steer the terminal or break the row. */
const labelOf = (name: string) => undisguised(name.replace(/\s+/g, " ")) || "(none)";

const rowOf = (name: string, figures: Figures) => [
  name,
  count(figures.requests),
  count(figures.billedTokens),
  (figures.unknownSpendRequests && figures.spentUsd !== null ? "≥ " : "") + money(figures.spentUsd),
  money(figures.savedUsd),
  share(figures.savedPercent),
  count(figures.tokensSaved),
];

const withNotes = (rows: string[][], notes: string[]) => [
  ...table([HEADER, ...rows], 1),
  ...(notes.length ? ["", ...notes] : []),
];

function summary(overview: OutputOf<"getOverview">, range: Range): string[] {
  const { totals, byProject, byAgent, byModel, byCharge, byCacheMiss } = overview;
  if (!overview.hasTraffic) return ["No requests yet. Try `pith connect`."];
  const section = (subject: string, rows: string[][]) =>
    rows.length ? [[], [`${RANGES[range]}, by ${subject}`], ...rows] : [];
  const named = (entries: typeof byAgent) => entries.map((entry) => rowOf(`  ${labelOf(entry.name)}`, entry));
  const charges = byCharge.map(({ kind, tokens, usd }) => [
    `  ${CHARGES[kind]}`,
    "",
    tokens ? count(tokens) : "",
    money(usd),
  ]);
  const misses = byCacheMiss.map((miss) => [
    `  ${MISS_CAUSES[miss.cause]}`,
    count(miss.requests),
    count(miss.tokens),
    money(miss.usd),
  ]);
  const rows = [
    ...(Object.keys(RANGES) as Range[]).map((each) => rowOf(RANGES[each], totals[each])),
    ...section("project", named(byProject)),
    ...section("agent", named(byAgent)),
    ...section("model", named(byModel)),
    ...section("kind of token", charges),
    ...section("cause of cache miss", misses),
  ];
  return withNotes(rows, notesOnSpend(totals[range]));
}

/** As in 2027-01-31 14:30. */
const minuteOf = (time: number) => new Date(time).toLocaleString("sv").slice(0, 16);

const nameOf = ({ name, agent, project, lastAt }: OutputOf<"getSpend">["rows"][number]) =>
  lastAt ? [minuteOf(lastAt), name.slice(-8), agent, project && basename(project)].filter(Boolean).join(" ") : name;

const listing = ({ rows, total }: OutputOf<"getSpend">) =>
  withNotes([...rows.map((row) => rowOf(labelOf(nameOf(row)), row)), rowOf("Total", total)], notesOnSpend(total));

export function addStats(program: Command): void {
  withGatewayFlags(program.command("stats"))
    .description("show what was spent and saved, with or without the gateway")
    .addOption(new Option("--by <unit>", "a row for each").choices(GROUPINGS))
    .addOption(
      new Option("--range <range>", "the period (default: 30d, or by month all that is kept)").choices(
        Object.keys(RANGES),
      ),
    )
    .option("--agent <agent>", "only this agent's requests")
    .option("--project <folder>", "only this project's requests", projectFolder)
    .addOption(jsonOption())
    .addHelpText("after", examples("pith stats --by day", "pith stats --by project --range month --json"))
    .action(async (flags: Flags) => {
      const { by, range = "30d", agent } = flags;
      const project = flags.project && (await placeOf(flags.project)).project;
      await withAnyGateway(flags, async ({ client }) => {
        if (by) {
          const query = { by, range: by === "month" ? flags.range : range, agent, project };
          const spend = await client.call("getSpend", { query });
          print(flags, spend, listing(spend));
        } else {
          const overview = await client.call("getOverview", { query: { range, agent, project } });
          print(flags, overview, summary(overview, range));
        }
      });
    });
}
