import { isRecall, repeatedResult } from "../compression/exemptions.ts";
import { resolveStyles } from "../compression/styles/block.ts";
import { STYLES_MARKER } from "../compression/styles/catalog.ts";
import { lastSigned, turnOf } from "../prompt/prompt.ts";
import { jobOf, withOutcomes } from "./jobs.ts";
import type { Fresh } from "./replay.ts";
import type { Draft, Runners, Turn } from "./turn.ts";

export async function shortenNew(turn: Turn, replayed: Draft, fresh: Fresh, runners: Runners): Promise<Draft> {
  let draft = withOutcomes(replayed, await runners.shorten(jobOf(turn, replayed.items, fresh.items)));
  if (fresh.system.length) {
    const job = { ...jobOf(turn, draft.system, fresh.system), recall: undefined };
    draft = withOutcomes(draft, await runners.shorten(job), "system");
  }
  const refetched = fresh.items.filter((index) => isRefetched(draft, index));
  if (!refetched.length) return draft;
  return { ...draft, notes: { ...draft.notes, refetched: [...draft.notes.refetched, ...refetched] } };

  /** A new result that the agent asked for only because an earlier one was shortened. */
  function isRefetched({ items }: Draft, index: number): boolean {
    const item = items[index]?.item;
    if (item?.role !== "tool" || !item.call || item.turn !== turnOf(turn.prompt)) return false;
    const repeated = repeatedResult(item, items);
    // If nothing was left out and the result is another, the agent had a reason of its own.
    return isRecall(item.call) || Boolean(repeated && (repeated.form?.omits || repeated.item.text === item.text));
  }
}

/** Styles are chosen once, as a conversation begins: adding them later would change its whole prefix. */
export function withStyles({ prompt, past, plan, sideCall }: Turn, draft: Draft): Draft {
  const begins = !past.parent && !past.settled && lastSigned(prompt) < 0;
  if (!begins || plan.restores || sideCall || prompt.structuredOutput) return draft;
  if (prompt.head.system.some(({ text }) => text.includes(STYLES_MARKER))) return draft;
  const lastUserText = prompt.items.findLast(({ role }) => role === "user")?.text ?? "";
  return { ...draft, notes: { ...draft.notes, styles: resolveStyles(plan.settings, lastUserText) ?? null } };
}
