import { type ReactNode, useState } from "react";
import type { SegmentView } from "../../shared/record.ts";
import { formatCount } from "../lib/format.ts";
import { stepName } from "../lib/names.ts";
import { Button } from "./button.tsx";
import { DiffView } from "./diff-view.tsx";
import { Badge } from "./surfaces.tsx";

const SEGMENTS_PER_PAGE = 10;

interface SegmentListProps {
  segments: SegmentView[];
  actionsFor?(segment: SegmentView): ReactNode;
}

export function SegmentList({ segments, actionsFor }: SegmentListProps) {
  const [limit, setLimit] = useState(SEGMENTS_PER_PAGE);
  return (
    <>
      {segments.slice(0, limit).map((segment) => (
        <SegmentDiff key={segment.index} segment={segment} actions={actionsFor?.(segment)} />
      ))}
      {segments.length > limit && <Button onClick={() => setLimit(limit + SEGMENTS_PER_PAGE)}>Show more</Button>}
    </>
  );
}

/** One changed segment: where it came from, the steps that changed it, and the diff. */
function SegmentDiff({ segment, actions }: { segment: SegmentView; actions?: ReactNode }) {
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
        {[...new Set(changes.map(stepName))].map((step) => (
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
