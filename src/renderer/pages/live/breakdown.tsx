import { useState } from "react";
import { RANGES, type Range } from "../../../shared/api/records.ts";
import { CHARGES } from "../../../shared/record.ts";
import { Card, Segmented, ShareList } from "../../components/index.ts";
import { formatSpent, formatTokens, formatUsd, plural } from "../../lib/format.ts";
import { agentName, causeName, techniqueName } from "../../lib/names.ts";
import { type Overview, projectName } from "./view.ts";

interface Row {
  name: string;
  tokens: number;
  usd: number | null;
  note?: string;
  isPartial?: boolean;
}

const spentBy = (rows: Overview["byAgent"], nameOf: (name: string) => string): Row[] =>
  rows.map(({ name, billedTokens, spentUsd, savedUsd, tokensSaved, unknownSpendRequests }) => ({
    name: nameOf(name),
    tokens: billedTokens,
    usd: spentUsd,
    note: `${savedUsd === null ? `${formatTokens(tokensSaved)} tokens` : formatUsd(savedUsd)} saved`,
    isPartial: unknownSpendRequests > 0,
  }));

const GROUPS = {
  Project: ({ byProject, projects }) => spentBy(byProject, (path) => projectName(path, projects)),
  Agent: ({ byAgent }) => spentBy(byAgent, agentName),
  Model: ({ byModel }) => spentBy(byModel, (model) => model),
  Token: ({ byCharge }) => byCharge.map(({ kind, ...charge }) => ({ name: CHARGES[kind], ...charge })),
  Saving: ({ byTechnique }) =>
    byTechnique.map(({ name, tokensSaved, savedUsd }) => ({
      name: techniqueName(name),
      tokens: tokensSaved,
      usd: savedUsd,
    })),
  Misses: ({ byCacheMiss }) =>
    byCacheMiss.map((miss) => ({ ...miss, name: causeName(miss), note: plural(miss.requests, "request") })),
} satisfies Record<string, (overview: Overview) => Row[]>;
type Group = keyof typeof GROUPS;

const HEADINGS: Partial<Record<Group, [title: string, subject: string]>> = {
  Saving: ["What saved it", "saving"],
  Misses: ["Why the cache missed", "cache miss"],
};

const OPTIONS = (Object.keys(GROUPS) as Group[]).map((value) => ({ value, label: value }));

export function Breakdown({ overview, range }: { overview: Overview; range: Range }) {
  const [group, setGroup] = useState<Group>("Project");
  const all: Row[] = GROUPS[group](overview);
  const measure = all.some(({ usd }) => usd !== null) ? "usd" : "tokens";
  // By size whatever the sign, so that a large cost is not buried under small savings.
  const sizeOf = (row: Row) => Math.abs(row[measure] ?? 0);
  const rows = all.toSorted((a, b) => sizeOf(b) - sizeOf(a));
  const largest = Math.max(...rows.map(sizeOf));
  const shares = rows.map((row) => ({
    ...row,
    figure: formatSpent(row.usd, row.isPartial),
    share: (row[measure] ?? 0) / largest,
  }));
  const [title, subject] = HEADINGS[group] ?? ["Where it went", "spend"];
  return (
    <Card className="breakdown" title={title} actions={<span className="hint">{RANGES[range]}</span>}>
      <Segmented label="Break down by" value={group} options={OPTIONS} onChange={setGroup} />
      {rows.length ? (
        <ShareList label="Breakdown" shares={shares} />
      ) : (
        <p className="muted">No {subject} is recorded for this period.</p>
      )}
    </Card>
  );
}
