import { FolderGit2 } from "lucide-react";
import { useState } from "react";
import type { ProjectFilterFile } from "../../../shared/api/filters.ts";
import { Badge, Button, Card, type Column, Dialog, EmptyState, Loaded, Table } from "../../components/index.ts";
import { folderName } from "../../lib/format.ts";
import { call } from "../../lib/gateway.ts";
import { useSettings } from "../../lib/settings.ts";
import { attempt } from "../../lib/toasts.ts";
import { useQuery } from "../../lib/use-query.ts";
import { Review } from "./review.tsx";
import { decide } from "./trust-prompt.tsx";

const STATES = {
  pending: { tone: "warn", label: "Waits for you" },
  trusted: { tone: "good", label: "Trusted" },
  ignored: { tone: "neutral", label: "Ignored" },
  broken: { tone: "bad", label: "No filter can run" },
} as const;

const UNDOING = { trusted: "Revoke", ignored: "Ask again", broken: "Forget" };

export function Projects({ files }: { files: ProjectFilterFile[] }) {
  const trustsAll = useSettings(({ settings }) => settings.rtkConfig.trustProjectFilters);
  const [shown, setShown] = useState<ProjectFilterFile>();
  const revoke = (path: string) => attempt(call("revokeFilterTrust", { query: { path } }));
  const columns: Column<ProjectFilterFile>[] = [
    {
      header: "Project",
      cell: ({ project, path }) => (
        <div className="filter-text">
          <p className="strong">{folderName(project)}</p>
          <p className="hint">{path}</p>
        </div>
      ),
    },
    { header: "Filters", numeric: true, cell: ({ filterCount }) => filterCount },
    { header: "State", cell: ({ state }) => <Badge tone={STATES[state].tone}>{STATES[state].label}</Badge> },
    {
      header: "Actions",
      hideHeader: true,
      numeric: true,
      cell: (file) => (
        <>
          {file.state !== "broken" && (
            <Button size="small" onClick={() => setShown(file)}>
              Review
            </Button>
          )}{" "}
          {file.state !== "pending" && !trustsAll && (
            <Button size="small" onClick={() => revoke(file.path)}>
              {UNDOING[file.state]}
            </Button>
          )}
        </>
      ),
    },
  ];
  return (
    <Card flush title="Projects' filter files" description="A choice holds until one byte of the file changes.">
      <Table
        label="Projects' filter files"
        columns={columns}
        rows={files}
        rowKey={({ path }) => path}
        empty={
          <EmptyState icon={FolderGit2} title="No project has brought filters">
            When an agent works in a folder with <code>.rtk/filters.toml</code> or <code>.rtk/filters.json</code>, Pith
            asks you here.
          </EmptyState>
        }
      />
      {shown && <ReviewDialog file={shown} onClose={() => setShown(undefined)} />}
    </Card>
  );
}

function ReviewDialog({ file, onClose }: { file: ProjectFilterFile; onClose(): void }) {
  const query = useQuery("reviewFilterFile", { query: { path: file.path } });
  const { data: review } = query;
  const actions = review && (
    <>
      <Button onClick={() => decide(review, "ignored").then(onClose)}>Ignore</Button>
      <Button
        variant="primary"
        disabled={!review.report.passed}
        onClick={() => decide(review, "trusted").then(onClose)}
      >
        Trust
      </Button>
    </>
  );
  return (
    <Dialog size="wide" title={`The filters of ${folderName(file.project)}`} onClose={onClose} actions={actions}>
      <Loaded query={query}>{(data) => <Review review={data} />}</Loaded>
    </Dialog>
  );
}
