import { xor } from "es-toolkit";
import { useState } from "react";
import type { OutputOf } from "../../../shared/api/endpoints.ts";
import type { RuleSummary } from "../../../shared/api/prose.ts";
import { Badge, Card, type Column, EmptyState, Loaded, Select, Switch, Table } from "../../components/index.ts";
import { plural } from "../../lib/format.ts";
import { languageName } from "../../lib/languages.ts";
import { useSettings } from "../../lib/settings.ts";
import { useQuery } from "../../lib/use-query.ts";
import { useCavemanIntensity } from "./intensity.ts";

export function Rules({ packs, reloads }: { packs: OutputOf<"languagePacks">["packs"]; reloads: number }) {
  const [language, setLanguage] = useState("en");
  const [search, setSearch] = useState("");
  const options = packs.map(({ language: value, ruleCount }) => ({
    value,
    label: `${languageName(value)} · ${plural(ruleCount, "rule")}`,
  }));
  return (
    <Card
      title="Rules"
      description="In running order. Each runs from its intensity up."
      flush
      actions={
        <>
          <input
            type="search"
            aria-label="Search the rules"
            placeholder="Search"
            value={search}
            onChange={(event) => setSearch(event.target.value)}
          />
          <Select label="Pack" value={language} options={options} onChange={setLanguage} />
        </>
      }
    >
      <RuleTable key={reloads} language={language} search={search.trim().toLowerCase()} />
    </Card>
  );
}

const mentions = ({ name, description, example }: RuleSummary, search: string) =>
  [name, description, example?.before].join(" ").toLowerCase().includes(search);

function RuleTable({ language, search }: { language: string; search: string }) {
  const { settings, update } = useSettings();
  const { skipRules } = settings.cavemanConfig;
  const intensity = useCavemanIntensity();
  const query = useQuery("rules", { query: { language } });

  const columns: Column<RuleSummary>[] = [
    {
      header: "On",
      hideHeader: true,
      cell: ({ name }) => (
        <Switch
          label={name}
          checked={!skipRules.includes(name)}
          onChange={() => update({ cavemanConfig: { skipRules: xor(skipRules, [name]) } })}
        />
      ),
    },
    {
      header: "Rule",
      cell: ({ name, description, source, context }) => (
        <>
          <p className="row">
            <code>{name}</code>
            {source === "user" && <Badge tone="accent">yours</Badge>}
            {context !== "all" && <Badge>{context} only</Badge>}
          </p>
          <p className="hint">{description}</p>
        </>
      ),
    },
    {
      header: "Example",
      cell: ({ example }) =>
        example && (
          <>
            <p className="hint">{example.before}</p>
            <p>→ {example.after}</p>
          </>
        ),
    },
    {
      header: "From",
      cell: ({ minIntensity, intensities }) =>
        intensities.includes(intensity) ? (
          <Badge tone="good">{minIntensity}</Badge>
        ) : (
          <Badge title={`Does not run at intensity ${intensity}`}>{minIntensity}</Badge>
        ),
    },
  ];

  return (
    <Loaded query={query}>
      {({ rules }) => (
        <Table
          label="Rules"
          columns={columns}
          rows={rules.filter((rule) => mentions(rule, search))}
          rowKey={({ name }, index) => `${name} ${index}`}
          empty={<EmptyState title="No rule matches" />}
        />
      )}
    </Loaded>
  );
}
