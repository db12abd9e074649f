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
  const savedBy = ({ id }: ListedFilter) => savings.get(id)?.tokensSaved ?? 0;
  const isBuiltin = ({ source }: ListedFilter) => source === "builtin";
  const words = search.toLowerCase().split(/\s+/);
  const rows = filters
    .filter((filter) => category === EVERY_CATEGORY || filter.category === category)
    .filter(({ id, name, description, source }) => {
      const text = `${id} ${name} ${description} ${SOURCE_NAMES[source]}`.toLowerCase();
      return words.every((word) => text.includes(word));
    })
    .sort((a, b) => Number(isBuiltin(a)) - Number(isBuiltin(b)) || savedBy(b) - savedBy(a));

  function turn({ id }: ListedFilter, on: boolean) {
    const others = disabledFilters.filter((other) => other !== id);
    // An empty list of enabled filters means all of them.
    const enabled = on && enabledFilters.length ? [...new Set([...enabledFilters, id])] : enabledFilters;
    update({ rtkConfig: { disabledFilters: on ? others : [...others, id], enabledFilters: enabled } });
  }

  const columns: Column<ListedFilter>[] = [
    {
      header: "On",
      cell: (filter) => (
        <Switch
          label={filter.id}
          checked={filter.enabled}
          disabled={!isBuiltin(filter) && !customFiltersEnabled}
          onChange={(on) => turn(filter, on)}
        />
      ),
    },
    {
      header: "Filter",
      cell: ({ id, description }) => (
        <div className="filter-text">
          <p className="strong">{id}</p>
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
    { header: "Results", numeric: true, cell: ({ id }) => formatCount(savings.get(id)?.results) },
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
