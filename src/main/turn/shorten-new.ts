import { resolveStyles } from "../compression/styles/block.ts";
import { STYLES_MARKER } from "../compression/styles/catalog.ts";
import { lastSigned } from "../prompt/prompt.ts";
import { jobOf, withOutcomes } from "./jobs.ts";
import type { Fresh } from "./replay.ts";
import type { Draft, Runners, Turn } from "./turn.ts";

export async function shortenNew(turn: Turn, replayed: Draft, fresh: Fresh, runners: Runners): Promise<Draft> {
  const draft = withOutcomes(replayed, await runners.shorten(jobOf(turn, replayed, fresh.items)));
  if (!fresh.system.length) return draft;
  const job = { ...jobOf(turn, { ...draft, items: draft.system }, fresh.system), recall: undefined };
  return withOutcomes(draft, await runners.shorten(job), "system");
}

/** Styles are chosen once, as a conversation begins: adding them later would change its whole prefix. */
export function withStyles({ prompt, past, plan, sideCall }: Turn, draft: Draft): Draft {
  const begins = !past.parent && !past.settled && lastSigned(prompt) < 0;
  if (!begins || plan.restores || sideCall || prompt.structuredOutput) return draft;
  if (prompt.head.system.some(({ text }) => text.includes(STYLES_MARKER))) return draft;
  const lastUserText = prompt.items.findLast(({ role }) => role === "user")?.text ?? "";
  return { ...draft, notes: { ...draft.notes, styles: resolveStyles(plan.settings, lastUserText) ?? null } };
}
