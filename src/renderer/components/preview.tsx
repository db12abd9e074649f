import { Equal } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { InputOf } from "../../shared/api/endpoints.ts";
import { formatCount, formatMs, formatPercent } from "../lib/format.ts";
import { useQuery } from "../lib/use-query.ts";
import { Field } from "./fields.tsx";
import { SegmentDiff } from "./segment-diff.tsx";
import { EmptyState, Loaded } from "./states.tsx";
import { Stat } from "./surfaces.tsx";

const TYPING_PAUSE_MS = 200;

export type PreviewBody = InputOf<"preview">["body"];

/** What the real pipeline makes of a preview body, kept up to date as the body changes. */
export function Preview({ body }: { body: PreviewBody }) {
  const query = useQuery("preview", { body }, { debounceMs: TYPING_PAUSE_MS, on: ["filters"] });
  return (
    <Loaded query={query}>
      {(result) => (
        <div className="stack" aria-busy={query.loading}>
          <div className="stats">
            <Stat label="Tokens before" value={formatCount(result.originalTokens)} />
            <Stat label="Tokens after" value={formatCount(result.compressedTokens)} />
            <Stat label="Saved" value={formatPercent(result.savingsPct)} />
            <Stat label="Time" value={formatMs(result.durationMs)} />
          </div>
          {result.segments.map((segment) => (
            <SegmentDiff key={segment.index} segment={segment} />
          ))}
          {!result.segments.length && <EmptyState icon={Equal} title="Nothing here would be shortened" />}
          {result.skippedReasons.length > 0 && <p className="hint">Skipped: {result.skippedReasons.join("; ")}</p>}
        </div>
      )}
    </Loaded>
  );
}

interface LivePreviewProps {
  /** What the text box starts with. */
  text: string;
  /** Who the text is from. For `tool`, name the command in `body.command`. */
  as?: "user" | "tool";
  /** The rest of the preview request: mode, pipeline, config. */
  body: PreviewBody;
  label?: string;
  /** Shown between the text and the result. */
  children?: ReactNode;
}

/** A text box that is compressed as you type. */
export function LivePreview({ text: initial, as = "user", body, label = "Text to try", children }: LivePreviewProps) {
  const [text, setText] = useState(initial);
  return (
    <div className="stack">
      <Field label={label}>
        <textarea rows={6} spellCheck={false} value={text} onChange={(event) => setText(event.target.value)} />
      </Field>
      {children}
      {text.trim() && <Preview body={{ ...body, messages: [{ role: as, content: text }] }} />}
    </div>
  );
}
