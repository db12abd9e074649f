import { Upload } from "lucide-react";
import { useState } from "react";
import { Button, EngineNotice, Loaded, PageHeader, Segmented } from "../../components/index.ts";
import { useQuery } from "../../lib/use-query.ts";
import { Catalogue } from "./catalogue.tsx";
import { Diagnostics } from "./diagnostics.tsx";
import { Files } from "./files.tsx";
import { FilterSettings } from "./filter-settings.tsx";
import { ImportDialog } from "./import-dialog.tsx";
import { Projects } from "./projects.tsx";
import { Tester } from "./tester.tsx";
import { TrustPrompt } from "./trust-prompt.tsx";
import { Unfiltered } from "./unfiltered.tsx";
import "./filters.css";

const VIEWS = ["Catalogue", "No filter yet", "Tester", "Your files", "Projects", "Settings"] as const;

export default function Filters() {
  const listing = useQuery("listFilters", undefined, { on: ["filters", "settings"] });
  const trust = useQuery("listFilterTrust", undefined, { on: ["filters", "settings"] });
  const stats = useQuery("getOutputStats", { query: {} }, { on: ["records"] });
  const [view, setView] = useState<(typeof VIEWS)[number]>("Catalogue");
  const [sample, setSample] = useState({ command: "", text: "" });
  const [importing, setImporting] = useState(false);
  const projectFiles = trust.data?.files ?? [];
  const pending = projectFiles.filter(({ state }) => state === "pending");
  // A file that waits for a choice has its prompt, which says all that its warnings would.
  const diagnostics = listing.data?.diagnostics.filter(({ path }) => !pending.some((file) => file.path === path));

  function tryCommand(command: string) {
    setSample({ command, text: "" });
    setView("Tester");
  }

  return (
    <>
      <PageHeader
        title="Filters"
        description="A filter knows one command, and leaves out the noise in its output."
        actions={
          <Button icon={Upload} onClick={() => setImporting(true)}>
            Import
          </Button>
        }
      />
      <EngineNotice engine="rtk" />
      {pending.map((file) => (
        <TrustPrompt key={file.path + file.sha256} file={file} />
      ))}
      <Diagnostics diagnostics={diagnostics ?? []} />
      <div className="row">
        <Segmented label="View" value={view} options={VIEWS} onChange={(next) => setView(next)} />
      </div>
      {view === "Catalogue" && (
        <Loaded query={listing}>{({ filters }) => <Catalogue filters={filters} stats={stats.data} />}</Loaded>
      )}
      {view === "No filter yet" && (
        <Loaded query={stats}>{(data) => <Unfiltered stats={data} onTry={tryCommand} />}</Loaded>
      )}
      {view === "Tester" && <Tester sample={sample} onChange={setSample} projectFiles={projectFiles} />}
      {view === "Your files" && <Loaded query={listing}>{({ files }) => <Files files={files} />}</Loaded>}
      {view === "Projects" && <Loaded query={trust}>{({ files }) => <Projects files={files} />}</Loaded>}
      {view === "Settings" && <FilterSettings />}
      {importing && <ImportDialog onClose={() => setImporting(false)} />}
    </>
  );
}
