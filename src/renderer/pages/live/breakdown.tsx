import { useState } from "react";
import { Card, Meter, Segmented } from "../../components/index.ts";
import { formatTokens, formatUsd, techniqueName } from "../../lib/format.ts";
import { type Overview, RANGES, type Range } from "./view.ts";

const GROUPS = [
  { value: "byTechnique", label: "Technique" },
  { value: "byAgent", label: "Agent" },
  { value: "byModel", label: "Model" },
] as const;

export function Breakdown({ overview, range }: { overview: Overview; range: Range }) {
  const [group, setGroup] = useState<(typeof GROUPS)[number]["value"]>("byTechnique");
  const rows = overview[group].toSorted((a, b) => b.tokensSaved - a.tokensSaved);
  const largest = rows.reduce((most, row) => Math.max(most, Math.abs(row.tokensSaved)), 1);
  return (
    <Card className="breakdown" title="Where it came from" actions={<span className="hint">{RANGES[range]}</span>}>
      <Segmented label="Break down by" value={group} options={GROUPS} onChange={setGroup} />
      {rows.length ? (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a long list must scroll by keyboard
        <ul aria-label="Breakdown" tabIndex={0}>
          {rows.map(({ name, tokensSaved, savedUsd }) => (
            <li key={name}>
              <span className="truncate" title={name}>
                {group === "byTechnique" ? techniqueName(name) : name}
              </span>
              <span className="numeric muted" title="Tokens">
                {formatTokens(tokensSaved)}
              </span>
              <span className="numeric strong">{formatUsd(savedUsd)}</span>
              <Meter share={tokensSaved / largest} />
            </li>
          ))}
        </ul>
      ) : (
        <p className="muted">Nothing was saved in this period.</p>
      )}
    </Card>
  );
}
