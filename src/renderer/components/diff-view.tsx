import "./diff-view.css";
import type { Change } from "diff";
import { useMemo, useState } from "react";
import { type Hunk, hunksOf, wordChanges } from "../lib/hunks.ts";

const CONTEXT_LINES = 3;
const CHANGED_LINES = 16;
const HUNKS_PER_PAGE = 60;

/** Escapes and carriage returns are often what was removed, so they are drawn. */
const visible = (text: string) => text.replaceAll("\u001b", "␛").replaceAll("\r", "␍");

/** A long line counts as several, or minified JSON would never be folded. */
const rowsOf = (text: string): string[] => text.match(/[^\n]{1,100}\n?|\n/gu) ?? [];

interface DiffProps {
  before: string;
  after: string;
  labels?: [before: string, after: string];
}

/** Two texts side by side, always as plain text. */
export function DiffView({ before, after, labels = ["Before", "After"] }: DiffProps) {
  const hunks = useMemo(() => hunksOf(before, after), [before, after]);
  const [limit, setLimit] = useState(HUNKS_PER_PAGE);
  return (
    <div className="diff">
      <div className="diff-row diff-labels">
        <span>{labels[0]}</span>
        <span>{labels[1]}</span>
      </div>
      {hunks.slice(0, limit).map((hunk, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a hunk has only its place
        <HunkView key={index} hunk={hunk} />
      ))}
      {hunks.length > limit && <Fold onOpen={() => setLimit(limit + HUNKS_PER_PAGE)} label="Show further changes" />}
    </div>
  );
}

function HunkView({ hunk }: { hunk: Hunk }) {
  const [unfolded, setUnfolded] = useState(false);
  const before = rowsOf(hunk.before);
  const after = rowsOf(hunk.after);
  const length = Math.max(before.length, after.length);
  if (unfolded || length <= 3 * (hunk.same ? CONTEXT_LINES : CHANGED_LINES / 2)) return <Sides {...hunk} />;

  const part = (start: number, end?: number) => (
    <Sides same={hunk.same} before={before.slice(start, end).join("")} after={after.slice(start, end).join("")} />
  );
  const label = hunk.same ? "Show the unchanged text" : "Show the rest of this change";
  return (
    <>
      {part(0, hunk.same ? CONTEXT_LINES : CHANGED_LINES)}
      <Fold label={label} onOpen={() => setUnfolded(true)} />
      {hunk.same && part(-CONTEXT_LINES)}
    </>
  );
}

function Sides({ same, before, after }: Hunk) {
  const words = useMemo(() => (same ? undefined : wordChanges({ same, before, after })), [same, before, after]);
  return (
    <div className="diff-row">
      <pre className={!same && before ? "diff-removed" : undefined}>
        {words ? marked(words.filter((word) => !word.added)) : visible(before)}
      </pre>
      <pre className={!same && after ? "diff-added" : undefined}>
        {words ? marked(words.filter((word) => !word.removed)) : visible(after)}
      </pre>
    </div>
  );
}

const marked = (words: Change[]) =>
  words.map(({ value, added, removed }, index) => {
    const Tag = added ? "ins" : removed ? "del" : "span";
    // biome-ignore lint/suspicious/noArrayIndexKey: a word has only its place
    return <Tag key={index}>{visible(value)}</Tag>;
  });

function Fold({ label, onOpen }: { label: string; onOpen(): void }) {
  return (
    <button type="button" className="diff-fold" onClick={onOpen}>
      {label}
    </button>
  );
}
