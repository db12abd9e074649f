import type { Settings } from "../../../shared/settings/compression.ts";
import { Banner, Card, NumberField, Segmented, SettingRow } from "../../components/index.ts";
import { plural } from "../../lib/format.ts";
import { useSettings } from "../../lib/settings.ts";
import { useQuery } from "../../lib/use-query.ts";

type Budget = Settings["contextBudget"];

/** A fixed target starts here, since one of 0 would shorten every prompt as hard as it can be. */
const FIRST_BUDGET_TOKENS = 100_000;
const RECENT = 50;

const MODES = [
  { value: "off", label: "Off", hint: "Prompts of any size get the mode that you picked." },
  {
    value: "floor",
    label: "Over any mode",
    hint: "A prompt past the target is shortened harder. Auto-trigger is off.",
  },
  {
    value: "replace-autotrigger",
    label: "When the mode is Off",
    hint: "Only a prompt past the target that no mode shortens is worked on. Auto-trigger is off.",
  },
] as const;

const POLICIES = [
  { value: "reserve-output", label: "Reply room", hint: "The model's window, less the reply and a margin." },
  { value: "percentage", label: "Percentage", hint: "A part of each model's own window." },
  { value: "absolute", label: "Fixed size", hint: "The same for every model, even one whose window is unknown." },
] as const;

export function BudgetDial() {
  const { settings, update } = useSettings();
  const budget = settings.contextBudget;
  const change = (contextBudget: Partial<Budget>) => update({ contextBudget });
  const choosePolicy = (policy: Budget["policy"]) =>
    change(
      policy === "absolute" ? { policy, absoluteBudget: budget.absoluteBudget || FIRST_BUDGET_TOKENS } : { policy },
    );
  return (
    <Card
      title="Context budget"
      description="Keeps prompts under a target by trying harder engines in turn, and stops at the first that fits. One that cannot fit is sent with a warning."
    >
      {budget.mode !== "off" && <Misses />}
      <SettingRow label="Budget" hint={MODES.find(({ value }) => value === budget.mode)?.hint}>
        <Segmented label="Budget" value={budget.mode} options={MODES} onChange={(mode) => change({ mode })} />
      </SettingRow>
      {budget.mode !== "off" && (
        <>
          <SettingRow label="Target" hint={POLICIES.find(({ value }) => value === budget.policy)?.hint}>
            <Segmented label="Target" value={budget.policy} options={POLICIES} onChange={choosePolicy} />
          </SettingRow>
          <TargetFields budget={budget} change={change} />
        </>
      )}
    </Card>
  );
}

function Misses() {
  const requests = useQuery("listRequests", { query: { limit: RECENT } }, { on: ["records"] }).data?.requests ?? [];
  const misses = requests.flatMap(({ id, skips }) =>
    skips.flatMap(({ step, reason }) => (step === "budget" ? { id, reason } : [])),
  );
  const [latest] = misses;
  if (!latest) return null;
  return (
    <Banner
      tone="warn"
      title={`The budget did not hold for ${misses.length} of the last ${plural(requests.length, "request")}.`}
    >
      In <a href={`#/live/${latest.id}`}>the latest</a>, {latest.reason}.
    </Banner>
  );
}

function TargetFields({ budget, change }: { budget: Budget; change(patch: Partial<Budget>): unknown }) {
  const tokens = (key: "outputReserve" | "safetyMargin" | "absoluteBudget", label: string, hint?: string) => (
    <SettingRow key={key} label={label} hint={hint}>
      <NumberField
        label={label}
        unit="tokens"
        min={0}
        value={budget[key]}
        onCommit={(size) => change({ [key]: size })}
      />
    </SettingRow>
  );
  if (budget.policy === "absolute") return tokens("absoluteBudget", "Largest prompt");
  if (budget.policy === "reserve-output") {
    return [
      tokens("outputReserve", "Reply", "Used when the request sets no limit of its own."),
      tokens("safetyMargin", "Safety margin"),
    ];
  }
  return (
    <SettingRow label="Largest prompt">
      <NumberField
        label="Largest prompt"
        unit="% of the window"
        min={1}
        max={100}
        value={Math.round((budget.pct || 1) * 100)}
        onCommit={(percent) => change({ pct: percent / 100 })}
      />
    </SettingRow>
  );
}
