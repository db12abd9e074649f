import { useState } from "react";
import { Card, Segmented, ShareList } from "../../components/index.ts";
import { formatUsd } from "../../lib/format.ts";
import { agentName, techniqueName } from "../../lib/names.ts";
import { measureOf, type Overview, RANGES, type Range } from "./view.ts";

const GROUPS = [
  { value: "byTechnique", label: "Technique" },
  { value: "byAgent", label: "Agent" },
  { value: "byModel", label: "Model" },
] as const;

const NAME_OF = { byTechnique: techniqueName, byAgent: agentName, byModel: (model: string) => model };

export function Breakdown({ overview, range }: { overview: Overview; range: Range }) {
  const [group, setGroup] = useState<(typeof GROUPS)[number]["value"]>("byTechnique");
  const all = overview[group];
  const measure = all.some(({ savedUsd }) => savedUsd === null) ? "tokensSaved" : measureOf(overview.totals[range]);
  // By size whatever the sign, so that a large cost is not buried under small savings.
  const sizeOf = (row: (typeof all)[number]) => Math.abs(row[measure] ?? 0);
  const rows = all.toSorted((a, b) => sizeOf(b) - sizeOf(a));
  const largest = Math.max(...rows.map(sizeOf));
  const shares = rows.map((row) => ({
    name: NAME_OF[group](row.name),
    tokens: row.tokensSaved,
    figure: formatUsd(row.savedUsd),
    share: (row[measure] ?? 0) / largest,
  }));
  return (
    <Card className="breakdown" title="Where it came from" actions={<span className="hint">{RANGES[range]}</span>}>
      <Segmented label="Break down by" value={group} options={GROUPS} onChange={setGroup} />
      {rows.length ? (
        <ShareList label="Breakdown" shares={shares} />
      ) : (
        <p className="muted">Nothing was saved in this period.</p>
      )}
    </Card>
  );
}
