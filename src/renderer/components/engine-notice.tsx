import { capitalize } from "es-toolkit";
import type { PlanView } from "../../shared/api/plan.ts";
import { engineName } from "../lib/names.ts";
import { useSettings } from "../lib/settings.ts";
import { Banner } from "./surfaces.tsx";

type Engine = "rtk" | "caveman";

/** Why an engine's saved intensity is not what runs, if it is not. */
export function engineNote(plan: PlanView, engine: Engine): string | undefined {
  const run = plan[engine];
  if (!run) return `${plan.label} does not run ${engineName(engine)}.`;
  if (!run.fixed) return undefined;
  const source = plan.picked && plan.comboName ? `the combo ${plan.comboName}` : "its pipeline";
  return `${plan.label} runs ${engineName(engine)} at ${capitalize(run.intensity)}, as set in ${source}.`;
}

/** On an engine's page, when the plan leaves the engine out. */
export function EngineNotice({ engine }: { engine: Engine }) {
  const plan = useSettings((state) => state.plan);
  if (!plan || plan[engine]) return null;
  return (
    <Banner title={engineNote(plan, engine)}>
      What you set here counts in a <a href="#/modes">mode</a> or <a href="#/combos">combo</a> that does.
    </Banner>
  );
}
