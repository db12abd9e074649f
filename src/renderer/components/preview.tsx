import { Equal } from "lucide-react";
import type { InputOf } from "../../shared/api/endpoints.ts";
import { formatCount, formatMs, formatPercent, percentOf } from "../lib/format.ts";
import { useQuery } from "../lib/use-query.ts";
import { SegmentList } from "./segment-list.tsx";
import { EmptyState, Loaded } from "./states.tsx";
import { Stat } from "./surfaces.tsx";

const TYPING_PAUSE_MS = 200;

export type PreviewBody = InputOf<"preview">["body"];

/** What the real pipeline makes of a preview body, kept up to date as the body changes. */
export function Preview({ body }: { body: PreviewBody }) {
  const query = useQuery("preview", { body }, { debounceMs: TYPING_PAUSE_MS, on: ["filters", "combos"] });
  return (
    <Loaded query={query}>
      {(result) => (
        <div className="stack" aria-busy={query.loading}>
          <div className="stats">
            <Stat label="Tokens before" value={formatCount(result.originalTokens)} />
            <Stat label="Tokens after" value={formatCount(result.compressedTokens)} />
            <Stat label="Saved" value={formatPercent(percentOf(result.tokensSaved, result.originalTokens) ?? 0)} />
            <Stat label="Time" value={formatMs(result.durationMs)} />
          </div>
          <SegmentList segments={result.segments} />
          {!result.segments.length && <EmptyState icon={Equal} title="Nothing here would be shortened" />}
          {result.skips.length > 0 && (
            <p className="hint">Skipped: {result.skips.map(({ step, reason }) => `${step}: ${reason}`).join("; ")}</p>
          )}
        </div>
      )}
    </Loaded>
  );
}
