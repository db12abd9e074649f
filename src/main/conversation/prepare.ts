import { bindsThinking } from "../accounting/model-names.ts";
import { isRecall, repeatedResult } from "../compression/exemptions.ts";
import type { SentSegment } from "../compression/segment.ts";
import { resolveStyles } from "../compression/styles/block.ts";
import { STYLES_MARKER } from "../compression/styles/catalog.ts";
import { ageIfWorthwhile, agingOf } from "./aging.ts";
import { fitToTarget } from "./fit.ts";
import { jobOf, withOutcomes } from "./jobs.ts";
import type { Ledger } from "./ledger.ts";
import type { Notes, Sent } from "./sent.ts";
import { replaySystem, systemForms } from "./system-forms.ts";
import type { Prepared, Runners, Turn } from "./turn.ts";

/** Replays the history as it was sent, shortens what is new, and records the result before it leaves. */
export async function prepare(
  turn: Turn,
  ledger: Pick<Ledger, "record" | "remember">,
  runners: Runners,
): Promise<Prepared> {
  const { replay, plan } = turn;
  const { replayed, fresh } = replayHistory(turn);
  // Whatever fails on new text, the history must still go as it did before.
  let prepared = await shortenNew(turn, replayed, fresh, runners).catch(
    (error): Prepared => ({ ...replayed, skips: [{ step: "all", reason: `failed: ${String(error)}` }] }),
  );

  if (takesStyles(turn)) {
    const lastUserText = replay.thread.history.findLast(({ role }) => role === "user")?.text ?? "";
    prepared.notes = { ...prepared.notes, styles: resolveStyles(plan.settings, lastUserText) ?? null };
  }
  try {
    const aging = turn.sideCall ? undefined : agingOf(plan);
    const aged = aging ? await ageIfWorthwhile(turn, prepared, aging, runners) : prepared;
    prepared = await fitToTarget(turn, aged, fresh, runners);
  } catch (error) {
    prepared.skips.push({ step: "aging", reason: `failed: ${String(error)}` });
  }

  try {
    ledger.record(replay, toRemember(turn, prepared), turn.now);
    return prepared;
  } catch (error) {
    // What cannot be recorded could not be sent the same way again.
    ledger.remember(replay, toRemember(turn, replayed));
    const reason = `the ledger could not be written, so new text went unchanged: ${(error as Error).message}`;
    return { ...replayed, skips: [{ step: "ledger", reason }] };
  }
}

function toRemember({ replay }: Turn, { sent, notes }: Prepared): Sent {
  const { length } = replay.thread.system;
  return { history: sent.slice(length), notes: { ...notes, system: systemForms(sent.slice(0, length)) } };
}

/** How many segments the newest live thinking block depends on, or -1 if there is none. */
function lastThinking({ prompt, replay }: Turn): number {
  const after = prompt.thinking.at(-1)?.after ?? -1;
  return after < replay.thread.system.length + replay.sent.notes.thinkingFrom ? -1 : after;
}

/** The prompt with the forms that stand, and the indexes of the segments that may be shortened now. */
function replayHistory(turn: Turn): { replayed: Prepared; fresh: number[] } {
  const { replay, plan } = turn;
  const { thread, parent } = replay;
  const system = replaySystem(thread.system, replay.sent.notes.system);
  const start = system.sent.length;
  let notes = replay.sent.notes;
  let sent = system.sent.concat(
    replay.sent.history,
    thread.history.slice(replay.sent.history.length).map((segment) => ({ segment })),
  );
  const original = ({ segment }: SentSegment): SentSegment => ({ segment });

  if (system.changed) {
    const intoSystem = ({ form }: SentSegment, index: number) =>
      index >= start && form?.refersBack?.some((distance) => index - distance < start);
    sent = sent.map((entry, index) => (intoSystem(entry, index) ? original(entry) : entry));
  }
  const bound = !parent || bindsThinking(turn.model) ? lastThinking(turn) : -1;
  if (plan.restores) {
    sent = sent.map((entry, index) => (entry.form && index >= bound ? original(entry) : entry));
    if (bound < 0) notes = { ...notes, styles: null };
  }

  const fresh = bound < 0 && replay.settled === replay.sent.history.length ? system.fresh : [];
  const firstNew = start + replay.settled;
  for (let index = Math.max(firstNew, bound); index < sent.length; index++) fresh.push(index);
  const skips = plan.downgrade ? [{ step: "aging", reason: plan.downgrade }] : [];
  if (bound > firstNew && plan.pipeline.length) {
    skips.push({ step: "all", reason: "text before a signed thinking block stays as it came" });
  }
  return { replayed: { sent, notes, outcomes: [], skips }, fresh };
}

async function shortenNew(turn: Turn, replayed: Prepared, indexes: number[], runners: Runners): Promise<Prepared> {
  const prepared = withOutcomes(replayed, await runners.shorten(jobOf(turn, replayed.sent, indexes)));
  const start = turn.replay.thread.system.length;
  return {
    ...prepared,
    notes: withRefetched(prepared.notes, prepared.sent, start + turn.replay.sent.history.length, start),
  };
}

/** Notes the new results that the agent asked for only because an earlier one was shortened. */
function withRefetched(notes: Notes, sent: readonly SentSegment[], firstNew: number, start: number): Notes {
  const refetched: number[] = [];
  const lastTurn = sent.at(-1)?.segment.turn;
  for (let index = firstNew; index < sent.length; index++) {
    const segment = sent[index]?.segment;
    if (segment?.role !== "tool" || !segment.call || segment.turn !== lastTurn) continue;
    const repeated = repeatedResult(segment, sent);
    // If nothing was left out and the result is another, the agent had a reason of its own.
    const wanted = repeated && (repeated.form?.omits || repeated.segment.text === segment.text);
    if (wanted || isRecall(segment.call)) refetched.push(index - start);
  }
  return refetched.length ? { ...notes, refetched: [...notes.refetched, ...refetched] } : notes;
}

/** Styles are chosen once, as a conversation begins: adding them later would change its whole prefix. */
function takesStyles(turn: Turn): boolean {
  const { prompt, replay, plan, sideCall } = turn;
  const begins = !replay.parent && !replay.settled && !prompt.thinking.length;
  if (!begins || plan.restores || sideCall || prompt.structuredOutput) return false;
  return !replay.thread.system.some(({ text }) => text.includes(STYLES_MARKER));
}
