import { ShieldCheck } from "lucide-react";
import type { FilterReview, ProjectFilterFile } from "../../../shared/api/filters.ts";
import { Button, Card, Loaded } from "../../components/index.ts";
import { folderName } from "../../lib/format.ts";
import { call } from "../../lib/gateway.ts";
import { attempt } from "../../lib/toasts.ts";
import { useQuery } from "../../lib/use-query.ts";
import { Review } from "./review.tsx";

/** The choice names the hash of the content on screen, so it cannot apply to anything that was not shown. */
export function decide({ path, sha256, project }: FilterReview, state: "trusted" | "ignored") {
  const done = `The filters of ${folderName(project)} are ${state}.`;
  return attempt(call("decideFilterTrust", { body: { path, sha256, state } }), done);
}

export function TrustPrompt({ file }: { file: ProjectFilterFile }) {
  // The file is found before the request that led to it is recorded, so the first review may lack its output.
  const query = useQuery("reviewFilterFile", { query: { path: file.path } }, { on: ["records"] });
  const name = folderName(file.project);
  return (
    <Card
      className="filter-prompt"
      title={file.changed ? `The filters of ${name} have changed` : `${name} brings its own filters`}
      description={<code className="filter-text">{file.path}</code>}
    >
      <Loaded query={query}>
        {(review) => (
          <>
            <Review review={review} />
            <div className="row spread">
              <p className="hint">A filter can hide anything from your agent. These do nothing until you trust them.</p>
              <div className="row">
                <Button onClick={() => decide(review, "ignored")}>Ignore</Button>
                <Button variant="primary" icon={ShieldCheck} onClick={() => decide(review, "trusted")}>
                  Trust
                </Button>
              </div>
            </div>
          </>
        )}
      </Loaded>
    </Card>
  );
}
