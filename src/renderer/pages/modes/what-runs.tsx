import { uniqBy } from "es-toolkit";
import { engineName } from "../../lib/names.ts";
import { useSettings } from "../../lib/settings.ts";

/** The steps of the plan, as the gateway describes them. */
export function WhatRuns() {
  const plan = useSettings((state) => state.plan);
  if (!plan?.steps.length) return null;
  return (
    <details className="mode-foot what-runs">
      <summary>What {plan.label} runs, step by step</summary>
      <ol>
        {uniqBy(plan.steps, ({ does }) => does).map(({ engine, does }) => (
          <li key={does}>
            <strong>{engineName(engine)}.</strong> {does}
          </li>
        ))}
      </ol>
    </details>
  );
}
