import "./audit.css";
import { ScanSearch } from "lucide-react";
import { auditedAgents } from "../../../shared/agents.ts";
import { Banner, Card, EmptyState, Loaded, PageHeader } from "../../components/index.ts";
import { useQuery } from "../../lib/use-query.ts";
import { Report } from "./report.tsx";
import { Progress, StartForm } from "./start-form.tsx";

export default function Audit() {
  const query = useQuery("getAudit", undefined, { on: ["audit"] });
  return (
    <>
      <PageHeader
        title="Audit"
        description={`Replays your own ${auditedAgents()} history under each mode. Nothing leaves this computer, and only figures are kept.`}
      />
      <Loaded query={query}>
        {({ folders, wanted, running, problem, report }) => (
          <>
            <Card>
              <StartForm last={wanted} busy={Boolean(running)} again={Boolean(report)} onStarted={query.reload} />
              {running && <Progress progress={running} />}
            </Card>
            {problem && <Banner tone="warn">{problem}</Banner>}
            {report ? (
              <Report report={report} />
            ) : (
              <Card>
                <EmptyState icon={ScanSearch} title="See what Pith would have saved you">
                  The audit needs no key and changes no file. It reads the transcripts in:
                  {folders.map((folder) => (
                    <code key={folder} className="audit-folder">
                      {folder}
                    </code>
                  ))}
                </EmptyState>
              </Card>
            )}
          </>
        )}
      </Loaded>
    </>
  );
}
