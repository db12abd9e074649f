import { FileText } from "lucide-react";
import type { ListedFile } from "../../../shared/api/filters.ts";
import { Card, type Column, DeleteButton, EmptyState, Table } from "../../components/index.ts";
import { folderName, plural } from "../../lib/format.ts";
import { call } from "../../lib/gateway.ts";

const COLUMNS: Column<ListedFile>[] = [
  {
    header: "File",
    cell: ({ path, imported }) => (
      <div className="filter-text">
        <p className="strong">{imported ? folderName(path) : "RTK's own file"}</p>
        <p className="hint">{path}</p>
      </div>
    ),
  },
  { header: "Filters", numeric: true, cell: ({ filterCount }) => filterCount },
  {
    header: "Actions",
    hideHeader: true,
    numeric: true,
    cell: ({ path, format, imported, filterCount }) =>
      imported && (
        <DeleteButton name={folderName(path)} onDelete={() => call("removeFilters", { query: { format } })}>
          Its {plural(filterCount, "filter")} will no longer run. The file is kept as {folderName(path)}.bak, in place
          of any earlier backup.
        </DeleteButton>
      ),
  },
];

export function Files({ files }: { files: ListedFile[] }) {
  return (
    <Card flush title="Your filter files" description="Their filters apply in every project.">
      <Table
        label="Your filter files"
        columns={COLUMNS}
        rows={files.filter(({ source }) => source === "global")}
        rowKey={({ path }) => path}
        empty={<EmptyState icon={FileText} title="You have imported no file" />}
      />
    </Card>
  );
}
