import { selectMode } from "../../../shared/settings/compression.ts";
import { enabledEngines } from "../../../shared/settings/merge.ts";
import { MODE_GUIDE } from "../../../shared/settings/modes.ts";
import { Banner, Button } from "../../components/index.ts";
import { useSettings } from "../../lib/settings.ts";

const OVERRIDE_LISTS = { agentModes: "The agent", projectModes: "The project", comboOverrides: "The route" } as const;

/** Whatever outranks the picked mode, each with a way to undo it. */
export function Overrides() {
  const { settings, update } = useSettings();
  const { activeComboId, enginesExplicit, defaultMode } = settings;
  const clear = (
    <Button size="small" onClick={() => update(selectMode(defaultMode))}>
      Use {MODE_GUIDE[defaultMode].label} instead
    </Button>
  );
  return (
    <>
      {activeComboId && (
        <Banner tone="accent" actions={clear}>
          An active <a href="#/combos">combo</a> runs in place of a mode.
        </Banner>
      )}
      {!activeComboId && enginesExplicit && (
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
    </>
  );
}
