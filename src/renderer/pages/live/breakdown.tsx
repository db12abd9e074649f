import { useState } from "react";
import { Card, Segmented, ShareList } from "../../components/index.ts";
import { formatUsd } from "../../lib/format.ts";
import { agentName, techniqueName } from "../../lib/names.ts";
import { type Overview, RANGES, type Range } from "./view.ts";

const GROUPS = [
  { value: "byTechnique", label: "Technique" },
  { value: "byAgent", label: "Agent" },
  { value: "byModel", label: "Model" },
] as const;

const NAME_OF = { byTechnique: techniqueName, byAgent: agentName, byModel: (model: string) => model };

export function Breakdown({ overview, range }: { overview: Overview; range: Range }) {
  const [group, setGroup] = useState<(typeof GROUPS)[number]["value"]>("byTechnique");
  const rows = overview[group].toSorted((a, b) => b.tokensSaved - a.tokensSaved);
  const largest = rows.reduce((most, row) => Math.max(most, Math.abs(row.tokensSaved)), 1);
  const shares = rows.map(({ name, tokensSaved, savedUsd }) => ({
    name: NAME_OF[group](name),
    tokens: tokensSaved,
    figure: formatUsd(savedUsd),
    share: tokensSaved / largest,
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
