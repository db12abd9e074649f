import { sumBy, uniq } from "es-toolkit";
import type { RequestRecord, SegmentView } from "../../shared/record.ts";
import type { Outcome } from "../compression/shorten.ts";
import { type Item, identityOf, type SentItem } from "../prompt/item.ts";
import type { Measured } from "./measure.ts";

type StepSaving = RequestRecord["steps"][number];

export const percent = (part: number, whole: number): number => (whole ? Math.round((10_000 * part) / whole) / 100 : 0);

/** Shares each item's saved tokens among its steps, by the characters that each took out. */
export function savingsByStep(items: readonly Measured[]): StepSaving[] {
  const steps = new Map<string, StepSaving>();
  for (const { form, before, after } of items) {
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

/** The items that were worked on in one request, each with what it is a result of. */
export type Worked = ReadonlyMap<Item, Outcome["origin"]>;

export const rulesOf = (items: readonly SentItem[], worked: Worked): string[] =>
  uniq(
    items.flatMap(({ item, form }) => (worked.has(item) && form?.changes.flatMap(({ rules }) => rules ?? [])) || []),
  );

// Where a result came from is worked out once, when it is new.
const origins = new WeakMap<object, Outcome["origin"]>();

export function viewsOf(items: readonly Measured[], worked: Worked): SegmentView[] {
  for (const [item, origin] of worked) if (origin) origins.set(identityOf(item), origin);
  const views: SegmentView[] = [];
  for (const [index, { item, form, before, after }] of items.entries()) {
    if (!form) continue;
    const origin = origins.get(identityOf(item));
    views.push({
      index,
      role: item.role,
      tool: item.call?.name ?? null,
      commandLine: origin?.commandLine ?? null,
      path: origin?.path ?? null,
      before: item.text,
      after: form.text,
      changes: form.changes,
      fresh: worked.has(item),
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
export function outputsOf(items: readonly Measured[], worked: Worked): RequestRecord["outputs"] {
  return items.flatMap(({ item, form, before, after }) => {
    const origin = worked.get(item);
    const command = origin?.kind === "file" ? undefined : origin?.commands.at(-1);
    if (!command || !/^[\w.+-]{1,40}$/.test(command.program)) return [];
    const [first = ""] = command.args;
    const subcommand = HAS_SUBCOMMANDS.has(command.program) && /^[a-z][a-z-]{0,20}$/.test(first) ? ` ${first}` : "";
    const rule = form?.changes.find(({ technique }) => technique === "rtk-filter")?.rules?.[0];
    return {
      program: command.program + subcommand,
      filter: rule?.replace(/:[^:]*$/, "") ?? null,
      originalTokens: before,
      tokensSaved: before - after,
    };
  });
}
