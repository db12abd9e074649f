import { type Command, Option } from "commander";
import type { OutputOf } from "../../shared/api/endpoints.ts";
import { undisguised } from "../../shared/api/filters.ts";
import { placeOf } from "../plan/projects.ts";
import { withAnyGateway } from "./any-gateway.ts";
import { count, money, share } from "./figures.ts";
import { type GatewayFlags, projectFolder, withGatewayFlags } from "./options.ts";
import { type JsonFlag, jsonOption, print, table } from "./output.ts";

const RANGES = { today: "Today", "7d": "7 days", "30d": "30 days" };
type Range = keyof typeof RANGES;
type Overview = OutputOf<"getOverview">;

/** A name is whatever a client sent, so it must not steer the terminal or break the row. */
const labelOf = (name: string) => undisguised(name.replace(/\s+/g, " ")) || "(none)";

function report({ totals, byAgent, byModel }: Overview, range: Range): string[] {
  const row = (
    name: string,
    { requests, tokensSaved, savedUsd }: Omit<Overview["byAgent"][number], "name">,
    ofPrompts = "",
  ) => [name, count(requests), count(tokensSaved), ofPrompts, money(savedUsd)];
  const periods = Object.entries(RANGES).map(([key, label]) => {
    const total = totals[key as Range];
    return row(label, total, share(total.originalTokens ? (100 * total.tokensSaved) / total.originalTokens : null));
  });
  const breakdown = (subject: string, entries: Overview["byAgent"]) =>
    entries.length
      ? [[], [`${RANGES[range]}, by ${subject}`], ...entries.map((entry) => row(`  ${labelOf(entry.name)}`, entry))]
      : [];
  const { estimatedRequests, unpricedRequests, subscriptionRequests } = totals["30d"];
  const notes = [
    estimatedRequests && `Priced as a related model: ${count(estimatedRequests)} of the requests.`,
    unpricedRequests && `With no price: ${count(unpricedRequests)} of the requests.`,
    subscriptionRequests &&
      `Under a subscription, counted at API prices: ${count(subscriptionRequests)} of the requests.`,
  ].filter((note) => note !== 0);
  const header = ["", "Requests", "Tokens saved", "Share", "Net saving"];
  return [
    ...table([header, ...periods, ...breakdown("agent", byAgent), ...breakdown("model", byModel)], 1),
    ...(notes.length ? ["", ...notes] : []),
  ];
}

export function addStats(program: Command): void {
  withGatewayFlags(program.command("stats"))
    .description("show the tokens and money saved, with or without the gateway")
    .addOption(
      new Option("--range <range>", "the period of the breakdowns").choices(Object.keys(RANGES)).default("30d"),
    )
    .option("--agent <agent>", "only this agent's requests")
    .option("--project <folder>", "only this project's requests", projectFolder)
    .addOption(jsonOption())
    .action(async (flags: GatewayFlags & JsonFlag & { range: Range; agent?: string; project?: string }) => {
      const { range, agent } = flags;
      const project = flags.project && (await placeOf(flags.project)).project;
      await withAnyGateway(flags, async ({ client }) => {
        const overview = await client.call("getOverview", { query: { range, agent, project } });
        print(
          flags,
          overview,
          overview.hasTraffic ? report(overview, range) : ["No requests yet. Try `pith connect`."],
        );
      });
    });
}
