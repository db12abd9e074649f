import { useState } from "react";
import type { OutputOf } from "../../../shared/api/endpoints.ts";
import type { ProjectFilterFile } from "../../../shared/api/filters.ts";
import { Badge, Banner, Card, DiffView, Field, Loaded, Select, Stat } from "../../components/index.ts";
import { folderName, formatCount, formatPercent, percentOf } from "../../lib/format.ts";
import { useSettings } from "../../lib/settings.ts";
import { useQuery } from "../../lib/use-query.ts";

const TYPING_PAUSE_MS = 300;

interface Sample {
  command: string;
  text: string;
}

interface TesterProps {
  sample: Sample;
  onChange(sample: Sample): void;
  projectFiles: ProjectFilterFile[];
}

export function Tester({ sample, onChange, projectFiles }: TesterProps) {
  const { settings, plan } = useSettings();
  const rtkConfig = { ...settings.rtkConfig, intensity: (plan?.rtk ?? settings.rtkConfig).intensity };
  const [project, setProject] = useState("");
  const projects = new Set(projectFiles.filter(({ state }) => state === "trusted").map((file) => file.project));
  const query = useQuery(
    "testFilters",
    { body: { ...sample, config: rtkConfig, project } },
    { on: ["filters"], enabled: sample.text !== "", debounceMs: TYPING_PAUSE_MS },
  );
  return (
    <Card title="Tester" description="Paste a command's output to see what your agent would get, with your settings.">
      <div className="columns">
        <Field label="Command">
          <input
            className="mono"
            placeholder="npm test"
            spellCheck={false}
            value={sample.command}
            onChange={(event) => onChange({ ...sample, command: event.target.value })}
          />
        </Field>
        {projects.size > 0 && (
          <Field label="Project">
            <Select
              label="Project"
              value={project}
              options={[
                { value: "", label: "None" },
                ...[...projects].map((value) => ({ value, label: folderName(value) })),
              ]}
              onChange={setProject}
            />
          </Field>
        )}
      </div>
      <Field label="Output">
        <textarea
          className="mono"
          rows={8}
          spellCheck={false}
          value={sample.text}
          onChange={(event) => onChange({ ...sample, text: event.target.value })}
        />
      </Field>
      {sample.text && (
        <Loaded query={query.loading ? { ...query, data: undefined, error: undefined } : query}>
          {(result) => <Result before={sample.text} result={result} />}
        </Loaded>
      )}
    </Card>
  );
}

function Result({ before, result }: { before: string; result: OutputOf<"testFilters"> }) {
  const { detection, originalTokens, compressedTokens, rulesApplied, techniquesUsed, skippedReasons } = result;
  return (
    <>
      <div className="stats">
        <Stat label="Recognised as" value={detection.type} />
        <Stat label="Tokens" value={`${formatCount(originalTokens)} → ${formatCount(compressedTokens)}`} />
        <Stat label="Saved" value={formatPercent(percentOf(originalTokens - compressedTokens, originalTokens))} />
      </div>
      {skippedReasons.map((reason) => (
        <Banner key={reason} tone="warn" title="A step was skipped.">
          {reason}
        </Banner>
      ))}
      {result.compressed ? (
        <>
          <div className="row">
            {[...new Set([...techniquesUsed, ...rulesApplied])].map((rule) => (
              <Badge key={rule}>{rule}</Badge>
            ))}
          </div>
          <DiffView before={before} after={result.text} />
        </>
      ) : (
        <Banner>This output would be sent as it is.</Banner>
      )}
    </>
  );
}
