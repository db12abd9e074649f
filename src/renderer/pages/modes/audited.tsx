import type { AuditReport } from "../../../shared/api/audit.ts";
import type { Mode } from "../../../shared/settings/modes.ts";
import { Badge } from "../../components/index.ts";
import { formatDay, formatPercent, formatUsd, plural, UNKNOWN } from "../../lib/format.ts";

/** What the last audit found for one mode. */
export function AuditedFigures({ report, mode }: { report: AuditReport; mode: Mode }) {
  const figures = report.modes.find((entry) => entry.mode === mode);
  if (!figures) return <span className="muted">{UNKNOWN}</span>;
  const { savedUsd, billSavedPercent, lostActions, lostPercent } = figures;
  return (
    <>
      {mode === report.recommended && <Badge tone="good">recommended</Badge>}
      <strong>
        {savedUsd !== null && `${formatUsd(savedUsd)} · `}
        {formatPercent(billSavedPercent)}
      </strong>
      <span className="hint">{lostActions ? `loss in ${formatPercent(lostPercent)} of actions` : "no loss found"}</span>
    </>
  );
}

export function AuditLink({ report }: { report?: AuditReport | null }) {
  return (
    <p className="mode-foot hint">
      {report ? (
        <>
          Savings are of the bill, from the <a href="#/audit">audit</a> of {plural(report.calls, "model call")} on{" "}
          {formatDay(report.finishedAt)}.
        </>
      ) : (
        <>
          <a href="#/audit">Audit your own history</a> to see here what each mode would have saved.
        </>
      )}
    </p>
  );
}
