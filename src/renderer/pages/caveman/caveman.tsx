import { RefreshCw } from "lucide-react";
import { useState } from "react";
import { Banner, Button, Card, CopyButton, EngineNotice, Loaded, PageHeader } from "../../components/index.ts";
import { useQuery } from "../../lib/use-query.ts";
import { Options } from "./options.tsx";
import { Rules } from "./rules.tsx";
import { TryIt } from "./try-it.tsx";

export default function Caveman() {
  const packsQuery = useQuery("languagePacks");
  // Pack files change without an event, so a reload asks again for all that depends on them.
  const [reloads, setReloads] = useState(0);
  async function reload() {
    await packsQuery.reload();
    setReloads((count) => count + 1);
  }

  return (
    <>
      <PageHeader
        title="Caveman"
        description="Rules that remove filler and politeness from prose, in mode Standard and in pipelines with a Caveman step. Code, logs, quotations, numbers and negations are never touched."
      />
      <EngineNotice engine="caveman" />
      <Loaded query={packsQuery}>
        {({ languages, packs, folder, diagnostics }) => (
          <>
            {diagnostics.map(({ path, message }) => (
              <Banner key={path} tone="warn" title="A pack was skipped.">
                <code>{path}</code>: {message}
              </Banner>
            ))}
            <TryIt reloads={reloads} />
            <Options languages={languages} />
            <Rules packs={packs} reloads={reloads} />
            <Card
              title="Your own packs"
              description="Put JSON files in a folder named after their language, such as en/team.json. They apply from the next request."
              actions={
                <Button icon={RefreshCw} onClick={reload}>
                  Reload
                </Button>
              }
            >
              <div className="code-block code-line">
                <code>{folder}</code>
                <CopyButton text={folder} label="Copy the folder's path" />
              </div>
            </Card>
          </>
        )}
      </Loaded>
    </>
  );
}
