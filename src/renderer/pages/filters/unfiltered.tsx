import type { OutputOf } from "../../../shared/api/endpoints.ts";
import { Button, Card, type Column, EmptyState, Table } from "../../components/index.ts";
import { formatCount, formatTokens, plural } from "../../lib/format.ts";

type Stats = OutputOf<"getOutputStats">;

export function Unfiltered({ stats, onTry }: { stats: Stats; onTry(command: string): void }) {
  const columns: Column<Stats["unfiltered"][number]>[] = [
    { header: "Command", cell: ({ program }) => <code>{program}</code> },
    { header: "Results", numeric: true, cell: ({ results }) => formatCount(results) },
    { header: "Tokens sent", numeric: true, cell: (row) => formatTokens(row.originalTokens - row.tokensSaved) },
    {
      header: "Action",
      hideHeader: true,
      numeric: true,
      cell: ({ program }) => (
        <Button variant="quiet" size="small" aria-label={`Try ${program} in the tester`} onClick={() => onTry(program)}>
          Try in the tester
        </Button>
      ),
    },
  ];
  return (
    <Card
      flush
      title="Commands that cost most with no filter"
      description={`Results that no filter shortened in the last ${plural(stats.days, "day")}. A filter of your own would save most on these.`}
    >
      <Table
        label="Commands with no filter"
        columns={columns}
        rows={stats.unfiltered}
        rowKey={({ program }) => program}
        empty={<EmptyState title="None so far">Commands appear here as your agents run them.</EmptyState>}
      />
    </Card>
  );
}
