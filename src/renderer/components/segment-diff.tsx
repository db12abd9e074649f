import type { ReactNode } from "react";
import type { SegmentView } from "../../shared/record.ts";
import { formatCount, techniqueName } from "../lib/format.ts";
import { DiffView } from "./diff-view.tsx";
import { Badge } from "./surfaces.tsx";

/** One changed segment: where it came from, the steps that changed it, and the diff. */
export function SegmentDiff({ segment, actions }: { segment: SegmentView; actions?: ReactNode }) {
  const { role, tool, commandLine, path, changes, before, after } = segment;
  const source = commandLine ?? path ?? "";
  const rules = [...new Set(changes.flatMap((change) => change.rules ?? []))];
  return (
    <article className="segment">
      <div className="row">
        <span className="strong">{tool ?? role}</span>
        <code className="segment-source muted" title={source}>
          {source}
        </code>
        {actions}
      </div>
      <div className="row">
        {[...new Set(changes.map(({ engine, technique }) => `${engine} · ${techniqueName(technique)}`))].map((step) => (
          <Badge key={step} tone="accent">
            {step}
          </Badge>
        ))}
        {rules.length > 0 && <span className="hint">{rules.join(", ")}</span>}
      </div>
      <DiffView
        before={before}
        after={after}
        labels={[
          `Before · ${formatCount(segment.originalTokens)} tokens`,
          `After · ${formatCount(segment.compressedTokens)} tokens`,
        ]}
      />
    </article>
  );
}
