import { range, uniq, uniqBy } from "es-toolkit";
import { factsOf, shareShown } from "../compression/aging/facts.ts";
import { isRecall, repeatedResult } from "../compression/exemptions.ts";
import { recallIdOf } from "../ledger/originals.ts";
import { readable, type SentItem } from "../prompt/item.ts";
import { turnOf } from "../prompt/prompt.ts";
import type { Draft, Turn } from "./turn.ts";

type Miss = { kind: Draft["misses"][number]; files: string[] };

const EDIT_REFUSED = /not found|could not find|failed to find|no match|verification failed|does not (?:appear|match)/i;
/** A read that brings this share of its lines from text that was left out was made for them. */
const MISSED_SHARE = 0.5;

/** Notes the new results that the agent would not have needed, had Pith left nothing out. */
export function noteMisses(turn: Turn, draft: Draft): Draft {
  const { prompt, past } = turn;
  const found: (Miss & { index: number })[] = [];
  for (let index = past.sent.forms.length; index < prompt.items.length; index++) {
    const item = prompt.items[index];
    const miss = item?.role === "tool" && item.turn === turnOf(prompt) && missAt(turn, draft.items, index);
    if (miss) found.push({ ...miss, index });
  }
  if (!found.length) return draft;
  const { notes } = draft;
  return {
    ...draft,
    // One call's result may come in several parts.
    misses: uniqBy(found, ({ index }) => prompt.items[index]?.call?.id).map(({ kind }) => kind),
    notes: {
      ...notes,
      refetched: [...notes.refetched, ...found.map(({ index }) => index)],
      missedFiles: uniq([...notes.missedFiles, ...found.flatMap(({ files }) => files)]),
    },
  };
}

function missAt({ prompt: { items }, past }: Turn, sent: readonly SentItem[], index: number): Miss | undefined {
  const item = items[index];
  if (!item?.call) return undefined;
  const { call } = item;
  const filesRead = (at: number) => (factsOf(items, at)?.kind === "file" && factsOf(items, at)?.files) || [];
  const hidden = range(sent.length).filter((at) => sent[at]?.form?.omits);
  if (isRecall(call)) {
    const asked = readable(call.input);
    return {
      kind: "recall",
      files: hidden.filter((at) => asked.includes(recallIdOf(past.thread.links[at] ?? ""))).flatMap(filesRead),
    };
  }
  const repeated = repeatedResult(item, sent);
  // If nothing was left out and the result is another, the agent had a reason of its own.
  if (repeated && (repeated.form?.omits || repeated.item.text === item.text)) {
    return { kind: "repeat", files: repeated.form?.omits ? filesRead(index) : [] };
  }
  if (!hidden.length) return undefined;

  const made = factsOf(
    items,
    items.findLastIndex((other) => other.role === "call" && other.call?.id === call.id),
  );
  const isRefusedEdit = made?.edits && (item.failed || EDIT_REFUSED.test(item.text.slice(0, 300)));
  const files = isRefusedEdit ? made.files : made?.edits ? [] : filesRead(index);
  for (const at of files.length ? hidden.toReversed() : []) {
    const missed = filesRead(at).filter((file) => files.includes(file));
    const earlier = items[at];
    if (!missed.length || !earlier) continue;
    const shownSince = sent
      .slice(at + 1, index)
      .filter(({ form }, step) => !form?.omits && filesRead(at + 1 + step).includes(missed[0] ?? ""));
    if (isRefusedEdit) return shownSince.length ? undefined : { kind: "edit", files: missed };
    const bringsBack = (read: typeof item) => shareShown(read, item) >= MISSED_SHARE;
    if (bringsBack(earlier) && !shownSince.some((other) => bringsBack(other.item)))
      return { kind: "reread", files: missed };
  }
  return undefined;
}
