import type { PlanView } from "../../../shared/api/plan.ts";
import { MODE_GUIDE } from "../../../shared/settings/modes.ts";
import { Banner, Card, type Column, NumberField, SettingRow, Table } from "../../components/index.ts";
import { formatCount } from "../../lib/format.ts";
import { useSettings } from "../../lib/settings.ts";
import { useQuery } from "../../lib/use-query.ts";
import { AgeCachedHistory } from "../modes/age-cached-history.tsx";

type Aging = NonNullable<PlanView["aging"]>;

const MAX_TURNS = 100;
const RESULTS = [
  { key: "spent", name: "A search, a listing, or a run with no failure" },
  { key: "open", name: "A failed run, a diff, a log, or another tool's result" },
  { key: "read", name: "A file, since it was read" },
  { key: "mentioned", name: "A file, since the agent mentioned it" },
  { key: "named", name: "A file that you named" },
  { key: "working", name: "A file since its last edit, or a subagent's report" },
] as const;
const TIERS = [
  {
    key: "verbatim",
    name: "Short life",
    hint: "No result is due sooner, in any mode, unless the prompt would not fit.",
  },
  {
    key: "light",
    name: "Medium life",
    hint: "Past it, Aggressive and Ultra also filter results harder and run Caveman on the model's messages.",
  },
  { key: "moderate", name: "Long life", hint: "How long Aggressive keeps the files that are being worked on." },
] as const;

const useAgingOf = (mode: Aging["level"]) =>
  useQuery("getPlan", { query: { mode } }, { on: ["settings", "combos"] }).data?.aging;

export function AgingTiers() {
  const { settings, plan, update } = useSettings();
  const { thresholds, summarizerEnabled } = settings.aggressive;
  const limits = [1, ...TIERS.map(({ key }) => thresholds[key]), MAX_TURNS];
  const modes = { balanced: useAgingOf("balanced"), aggressive: useAgingOf("aggressive"), ultra: useAgingOf("ultra") };
  const running = plan?.aging;
  const columns: Column<(typeof RESULTS)[number]>[] = [
    { header: "Turns until a summary is due", cell: ({ name }) => name },
    ...(Object.keys(modes) as Aging["level"][]).map((level): (typeof columns)[number] => {
      const runs = running?.level === level;
      const turns = (runs ? running : modes[level])?.turns;
      return {
        header: MODE_GUIDE[level].label + (runs ? " (in use)" : ""),
        numeric: true,
        cell: ({ key }) => <span className={runs ? "strong" : "muted"}>{formatCount(turns?.[key])}</span>,
      };
    }),
  ];
  return (
    <Card
      title="Aging"
      description="Old results become summaries, and old thinking goes, at checkpoints only, since each rewrite loses the provider's cache. Balanced waits for a new task or an expired cache; Aggressive and Ultra also rewrite within a task."
    >
      {plan && !running && (
        <Banner title={`${plan.label} does not age history.`}>
          These settings count in a <a href="#/modes">mode</a> that does.
        </Banner>
      )}
      {summarizerEnabled ? (
        <Table label="Lifetimes" columns={columns} rows={RESULTS} rowKey={({ key }) => key} />
      ) : (
        <Banner title="Summaries are switched off.">No old result is summarised, in any mode.</Banner>
      )}
      {TIERS.map(({ key, name, hint }, at) => (
        <SettingRow key={key} label={name} hint={hint}>
          <NumberField
            label={name}
            unit="turns"
            min={limits[at]}
            max={limits[at + 2]}
            value={thresholds[key]}
            onCommit={(turns) => update({ aggressive: { thresholds: { [key]: turns } } })}
          />
        </SettingRow>
      ))}
      <AgeCachedHistory />
    </Card>
  );
}
