import { DEFAULT_SETTINGS, selectMode } from "../../../shared/settings/compression.ts";
import { MILDEST_FIRST, MODE_GUIDE } from "../../../shared/settings/modes.ts";
import { Badge, Card } from "../../components/index.ts";
import { usePickedMode, useSettings } from "../../lib/settings.ts";
import { useQuery } from "../../lib/use-query.ts";
import { AuditedFigures, AuditLink } from "./audited.tsx";
import { WhatRuns } from "./what-runs.tsx";

export function ModePicker() {
  const { update } = useSettings();
  const picked = usePickedMode();
  const report = useQuery("getAudit", undefined, { on: ["audit"] }).data?.report;
  return (
    <Card flush className="mode-picker">
      <div className="mode-row mode-head" aria-hidden>
        <span>Mode</span>
        <span>What it does</span>
        <span className="mode-risks">What it risks</span>
        {report && <span className="mode-audited">Would have saved</span>}
      </div>
      <div role="radiogroup" aria-label="Mode">
        {MILDEST_FIRST.map((mode) => {
          const { label, does, risks } = MODE_GUIDE[mode];
          return (
            <label key={mode} className="mode-row">
              <span className="row strong">
                <input
                  type="radio"
                  name="mode"
                  aria-label={label}
                  aria-describedby={`${mode}-does ${mode}-risks ${mode}-audited`}
                  checked={picked === mode}
                  onChange={() => update(selectMode(mode))}
                />
                {label}
                {mode === DEFAULT_SETTINGS.defaultMode && <Badge>default</Badge>}
              </span>
              <span id={`${mode}-does`}>{does}</span>
              <span id={`${mode}-risks`} className="mode-risks muted">
                {risks}
              </span>
              {report && (
                <span id={`${mode}-audited`} className="mode-audited">
                  <AuditedFigures report={report} mode={mode} />
                </span>
              )}
            </label>
          );
        })}
      </div>
      <WhatRuns />
      <AuditLink report={report} />
    </Card>
  );
}
