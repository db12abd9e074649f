import { sumBy, uniq } from "es-toolkit";
import type { RequestRecord, SegmentView } from "../../shared/record.ts";
import type { Outcome } from "../compression/shorten.ts";
import type { Measured } from "./measure.ts";

type StepSaving = RequestRecord["steps"][number];

export const percent = (part: number, whole: number): number => (whole ? Math.round((10_000 * part) / whole) / 100 : 0);

/** Shares each segment's saved tokens among its steps, by the characters that each took out. */
export function savingsByStep(segments: readonly Measured[]): StepSaving[] {
  const steps = new Map<string, StepSaving>();
  for (const { form, before, after } of segments) {
    if (!form) continue;
    const chars = sumBy(form.changes, ({ charsSaved }) => charsSaved) || 1;
    for (const { engine, technique, charsSaved } of form.changes) {
      const step = steps.get(technique) ?? { engine, technique, tokensSaved: 0 };
      step.tokensSaved += ((before - after) * charsSaved) / chars;
      steps.set(technique, step);
    }
  }
  return [...steps.values()]
    .map((step) => ({ ...step, tokensSaved: Math.round(step.tokensSaved) }))
    .filter(({ tokensSaved }) => tokensSaved !== 0);
}

/** Each engine starts from what the one before it left. */
export function savingsByEngine(
  steps: readonly StepSaving[],
  originalTokens: number,
): RequestRecord["engineBreakdown"] {
  let remaining = originalTokens;
  return [...Map.groupBy(steps, ({ engine }) => engine)].map(([engine, own]) => {
    const saved = sumBy(own, ({ tokensSaved }) => tokensSaved);
    remaining -= saved;
    return {
      engine,
      originalTokens: remaining + saved,
      compressedTokens: remaining,
      savingsPercent: percent(saved, remaining + saved),
      techniquesUsed: own.map(({ technique }) => technique),
    };
  });
}

export const rulesOf = (outcomes: readonly Outcome[]): string[] =>
  uniq(outcomes.flatMap(({ form }) => form?.changes.flatMap(({ rules }) => rules ?? []) ?? []));

// Where a result came from is worked out once, when it is new.
const origins = new WeakMap<Measured["segment"], Outcome["origin"]>();

export function viewsOf(segments: readonly Measured[], outcomes: readonly Outcome[]): SegmentView[] {
  for (const { index, origin } of outcomes) if (origin && segments[index]) origins.set(segments[index].segment, origin);
  const fresh = new Set(outcomes.map(({ index }) => index));
  const views: SegmentView[] = [];
  for (const [index, { segment, form, before, after }] of segments.entries()) {
    if (!form) continue;
    const origin = origins.get(segment);
    views.push({
      index,
      role: segment.role,
      tool: segment.call?.name ?? null,
      commandLine: origin?.commandLine ?? null,
      path: origin?.path ?? null,
      before: segment.text,
      after: form.text,
      changes: form.changes,
      fresh: fresh.has(index),
      originalTokens: before,
      compressedTokens: after,
    });
  }
  return views;
}

/** Programs whose first argument is a subcommand, and so is safe to keep: any other could be a secret or a path. */
const HAS_SUBCOMMANDS = new Set(
  `git gh npm pnpm yarn bun cargo go docker kubectl pip uv poetry mvn gradle dotnet terraform tofu aws gcloud brew
  apt bundle composer mise systemctl helm`.split(/\s+/),
);

/** The fresh results of commands, each under its program's name. */
export function outputsOf(segments: readonly Measured[], outcomes: readonly Outcome[]): RequestRecord["outputs"] {
  return outcomes.flatMap(({ index, origin, form }) => {
    const command = origin?.kind === "file" ? undefined : origin?.commands.at(-1);
    const measured = segments[index];
    if (!command || !measured || !/^[\w.+-]{1,40}$/.test(command.program)) return [];
    const [first = ""] = command.args;
    const subcommand = HAS_SUBCOMMANDS.has(command.program) && /^[a-z][a-z-]{0,20}$/.test(first) ? ` ${first}` : "";
    const rule = form?.changes.find(({ technique }) => technique === "rtk-filter")?.rules?.[0];
    return {
      program: command.program + subcommand,
      filter: rule?.replace(/:[^:]*$/, "") ?? null,
      originalTokens: measured.before,
      tokensSaved: measured.before - measured.after,
    };
  });
}
