import { SearchX } from "lucide-react";
import { useState } from "react";
import type { OutputOf } from "../../../shared/api/endpoints.ts";
import type { ListedFilter } from "../../../shared/api/filters.ts";
import { Badge, Card, type Column, EmptyState, Select, Switch, Table } from "../../components/index.ts";
import { formatCount, formatTokens, plural, UNKNOWN } from "../../lib/format.ts";
import { optionsOf } from "../../lib/names.ts";
import { useSettings } from "../../lib/settings.ts";

const EVERY_CATEGORY = "All categories";
const SOURCE_NAMES = { project: "Project", global: "Yours", builtin: "Built in" };

export function Catalogue({ filters, stats }: { filters: ListedFilter[]; stats?: OutputOf<"getOutputStats"> }) {
  const { settings, update } = useSettings();
  const { enabledFilters, disabledFilters, customFiltersEnabled } = settings.rtkConfig;
  const [search, setSearch] = useState("");
  const [category, setCategory] = useState(EVERY_CATEGORY);
  const savings = new Map(stats?.filters.map((row) => [row.filter, row]));
  const savedBy = ({ key }: ListedFilter) => savings.get(key)?.tokensSaved ?? 0;
  const isBuiltin = ({ source }: ListedFilter) => source === "builtin";
  const words = search.toLowerCase().split(/\s+/);
  const rows = filters
    .filter((filter) => category === EVERY_CATEGORY || filter.category === category)
    .filter(({ key, name, description, source }) => {
      const text = `${key} ${name} ${description} ${SOURCE_NAMES[source]}`.toLowerCase();
      return words.every((word) => text.includes(word));
    })
    .sort((a, b) => Number(isBuiltin(a)) - Number(isBuiltin(b)) || savedBy(b) - savedBy(a));

  function turn({ id, key }: ListedFilter, on: boolean) {
    const names = filters.some((other) => other.key === id) ? [key] : [key, id];
    const others = disabledFilters.filter((other) => !names.includes(other));
    // An empty list of enabled filters means all of them.
    const enabled = on && enabledFilters.length ? [...new Set([...enabledFilters, key])] : enabledFilters;
    update({ rtkConfig: { disabledFilters: on ? others : [...others, key], enabledFilters: enabled } });
  }

  const columns: Column<ListedFilter>[] = [
    {
      header: "On",
      cell: (filter) => (
        <Switch
          label={filter.key}
          checked={filter.enabled}
          disabled={!isBuiltin(filter) && !customFiltersEnabled}
          onChange={(on) => turn(filter, on)}
        />
      ),
    },
    {
      header: "Filter",
      cell: ({ key, description }) => (
        <div className="filter-text">
          <p className="strong">{key}</p>
          <p className="hint">{description}</p>
        </div>
      ),
    },
    {
      header: "Source",
      cell: (filter) => (
        <Badge tone={isBuiltin(filter) ? "neutral" : "accent"} title={filter.path}>
          {SOURCE_NAMES[filter.source]}
        </Badge>
      ),
    },
    { header: "Results", numeric: true, cell: ({ key }) => formatCount(savings.get(key)?.results) },
    {
      header: "Tokens saved",
      numeric: true,
      cell: (filter) => (savedBy(filter) ? formatTokens(savedBy(filter)) : UNKNOWN),
    },
  ];

  return (
    <Card
      flush
      title={plural(rows.length, "filter")}
      description={stats && `Savings are those of the last ${plural(stats.days, "day")}.`}
      actions={
        <>
          <input
            type="search"
            aria-label="Search filters"
            placeholder="Search"
            value={search}
            onChange={(event) => setSearch(event.target.value)}
          />
          <Select
            label="Category"
            value={category}
            options={optionsOf([EVERY_CATEGORY, ...new Set(filters.map((filter) => filter.category).sort())])}
            onChange={setCategory}
          />
        </>
      }
    >
      <Table
        label="Filters"
        columns={columns}
        rows={rows}
        rowKey={({ path, id }) => `${path} ${id}`}
        empty={<EmptyState icon={SearchX} title="No filter matches" />}
      />
    </Card>
  );
}
