import { selectMode } from "../../../shared/settings/compression.ts";
import { enabledEngines } from "../../../shared/settings/merge.ts";
import { MODE_GUIDE } from "../../../shared/settings/modes.ts";
import { Banner, Button } from "../../components/index.ts";
import { useSettings } from "../../lib/settings.ts";
import { useQuery } from "../../lib/use-query.ts";

const OVERRIDE_LISTS = { agentModes: "The agent", projectModes: "The project" } as const;

/** Whatever outranks the picked mode, each with a way to undo it. */
export function Overrides() {
  const { settings, plan, update } = useSettings();
  const { enginesExplicit, defaultMode, contextBudget } = settings;
  const routing = useQuery("listRoutingCombos", undefined, { on: ["routing", "combos", "settings"] }).data;
  const routed = routing?.combos.filter((combo) => combo.isActive && combo.plan.source === "routing-override");
  const comboRuns = plan?.source === "active-profile";
  const clear = (
    <Button size="small" onClick={() => update(selectMode(defaultMode))}>
      Use {MODE_GUIDE[defaultMode].label} instead
    </Button>
  );
  return (
    <>
      {comboRuns && (
        <Banner tone="accent" actions={clear}>
          The active <a href="#/combos">combo</a> <strong>{plan.comboName}</strong> runs in place of a mode.
        </Banner>
      )}
      {!comboRuns && enginesExplicit && (
        <Banner tone="accent" actions={clear}>
          Saved engines ({enabledEngines(settings).join(", ") || "none"}) run in place of a mode.
        </Banner>
      )}
      {(Object.keys(OVERRIDE_LISTS) as (keyof typeof OVERRIDE_LISTS)[]).flatMap((list) =>
        Object.entries(settings[list]).map(
          ([name, mode]) =>
            mode && (
              <Banner
                key={`${list} ${name}`}
                actions={
                  <Button
                    size="small"
                    aria-label={`Remove the override of ${name}`}
                    onClick={() => update({ [list]: { [name]: null } })}
                  >
                    Remove
                  </Button>
                }
              >
                {OVERRIDE_LISTS[list]} <strong>{name}</strong> uses {MODE_GUIDE[mode].label}, whichever mode is picked
                here.
              </Banner>
            ),
        ),
      )}
      {routed?.map(({ id, name, plan: own }) => (
        <Banner key={id}>
          The <a href="#/routing">routing combo</a> <strong>{name}</strong> uses {own.label}, whichever mode is picked
          here.
        </Banner>
      ))}
      {contextBudget.mode !== "off" && (
        <Banner>
          The <a href="#/conversations">context budget</a> shortens a prompt past its target harder
          {contextBudget.mode === "floor" ? ", in any mode" : " when the mode is Off"}.
        </Banner>
      )}
    </>
  );
}
