import type { Settings } from "../../shared/settings/compression.ts";
import type { PipelineStep } from "../../shared/settings/pipeline.ts";
import type { Change, Form, Item, SentItem } from "../prompt/item.ts";
import { marker } from "../prompt/notes.ts";
import type { Passage } from "../reading/passage.ts";
import { readItem } from "../reading/read-item.ts";
import { factsOf, isMissed } from "./aging/facts.ts";
import { isRecall, isSpared, repeatedResult, repeatsInProse } from "./exemptions.ts";
import { PATTERN_STEPS, type Stage, stagesOf } from "./stages.ts";
import { type Catalog, isUsers, type Rewrite, type StepContext } from "./step.ts";
import { findLoss, isByUsersFilter } from "./validate.ts";

/** Plain data, so that a worker can take it. */
export interface ShortenJob {
  /** The whole prompt, with the forms that are already settled. */
  prompt: readonly SentItem[];
  /** The items to shorten, in ascending order. */
  indexes: readonly number[];
  pipeline: readonly PipelineStep[];
  settings: Settings;
  catalog: Catalog;
  cacheMarked: boolean;
  forgetful?: boolean;
  editsByLine?: boolean;
  /** The names of files that the agent has missed once, whose reads pass whole. */
  missedFiles?: readonly string[];
  /** The recall tool's name in this client, and an id for each of `indexes`. */
  recall?: { tool: string; ids: readonly string[] };
}

export interface Skip {
  step: string;
  reason: string;
}

export interface Outcome {
  index: number;
  form?: Form;
  skips: Skip[];
  /** What the item is a result of. */
  origin?: Pick<Passage, "kind" | "commandLine" | "commands" | "path">;
}

/** One step on one passage, as plain data. */
export interface StepCall {
  technique: string;
  passage: Passage;
  context: StepContext;
}

/** Stops at each step that may run a user's pattern, for its caller to run that where it can be ended. */
type Pausing<Result> = Generator<StepCall, Result, Rewrite | undefined>;
type ItemContext = Omit<StepContext, "settings" | "changes">;

/** Any rewrite can mislead, so one that saves a few tokens is not made: by a step, or of a whole result. */
const MIN_RESULT_CHARS = 800;
const MIN_STEP_GAIN = { chars: 100, share: 0.03 };
const MIN_RESULT_GAIN = { chars: 200, share: 0.05 };

const gains = (before: string, after: string, least: typeof MIN_STEP_GAIN) =>
  before.length - after.length >= Math.max(least.chars, before.length * least.share);

/** Runs a pipeline over the new items of a prompt. `sent` is the prompt with their forms in place. */
export function shorten(job: ShortenJob): { outcomes: Outcome[]; sent: SentItem[] } {
  const run = shortening(job);
  let next = run.next();
  while (!next.done) {
    try {
      next = run.next(runStep(next.value));
    } catch (error) {
      next = run.throw(error);
    }
  }
  return next.value;
}

export const runStep = ({ technique, passage, context }: StepCall): Rewrite | undefined =>
  PATTERN_STEPS.find((step) => step.technique === technique)?.run(passage, context);

export function* shortening(job: ShortenJob): Pausing<ReturnType<typeof shorten>> {
  const stages = stagesOf(job.pipeline, job.settings);
  const items = job.prompt.map(({ item }) => item);
  const places = new Map(job.indexes.map((index, place) => [index, place]));
  const sent: SentItem[] = [];
  const outcomes: Outcome[] = [];
  for (const [index, entry] of job.prompt.entries()) {
    const { item } = entry;
    const place = places.get(index);
    if (place === undefined || !item.text || !stages.length) {
      sent.push(entry);
      continue;
    }
    const id = job.recall?.ids[place];
    const recall = job.recall && id ? { tool: job.recall.tool, id } : undefined;
    const { catalog, cacheMarked, forgetful, editsByLine } = job;
    const context = { catalog, cacheMarked, forgetful, editsByLine, item, earlier: sent, recall };
    const outcome: Outcome = { index, skips: [] };
    try {
      outcome.form = yield* shortenItem(items, stages, job, context, outcome);
    } catch (error) {
      outcome.skips.push({ step: "reading", reason: `failed: ${String(error)}` });
    }
    outcomes.push(outcome);
    sent.push({ item, form: outcome.form });
  }
  return { outcomes, sent };
}

function* shortenItem(
  items: readonly Item[],
  stages: Stage[],
  { settings, missedFiles }: ShortenJob,
  context: ItemContext,
  outcome: Outcome,
): Pausing<Form | undefined> {
  const { item, earlier } = context;
  const passWhole = (reason: string) => void outcome.skips.push({ step: "all", reason });
  if (item.call && isRecall(item.call)) return passWhole("recalled text is not shortened again");
  if (repeatedResult(item, earlier) || repeatsInProse(items, earlier)) {
    return passWhole("the agent repeated a call just after a shortened result");
  }

  const parts = readItem(items, outcome.index);
  const passages = parts.filter((part) => typeof part !== "string");
  const result = passages.find(({ kind }) => kind !== "prose");
  if (result) {
    const { kind, commandLine, commands, path } = result;
    outcome.origin = { kind, commandLine, commands, path };
    if (!settings.lite.compressToolResults && stages.every(({ step }) => step.engine === "lite")) return undefined;
  }
  if (passages.some((passage) => isSpared(passage, settings.neverShorten))) {
    return passWhole("its command or path is set never to be shortened");
  }

  if (missedFiles?.length && isMissed(factsOf(items, outcome.index), missedFiles)) {
    return passWhole("the agent has missed this file once");
  }
  // The agent could not tell Pith's notes from those in the text.
  if (item.text.includes("[pith: ")) return undefined;
  const isResult = Boolean(result) || item.role === "tool";
  const isSmall = isResult && item.text.length < MIN_RESULT_CHARS;
  if (isSmall && !context.catalog.filters.some(isUsers)) return undefined;

  const form: Form = { text: "", changes: [] };
  // Reading may already have opened a wrapper, such as shell output inside JSON.
  const unwrapped = parts.reduce((sum, part) => sum + (typeof part === "string" ? part : part.text).length, 0);
  if (unwrapped !== item.text.length) {
    addChange(form, { engine: "lite", technique: "compressToolResults", charsSaved: item.text.length - unwrapped });
  }
  for (const part of parts) {
    form.text += typeof part === "string" ? part : yield* runStages(part, stages, context, form, outcome.skips);
  }
  // A line number is two tokens in three characters.
  const isAskedFor =
    !isResult ||
    form.changes.some((change) => isByUsersFilter(change, context) || (!isSmall && change.rules?.includes("gutter")));
  const pays = isAskedFor
    ? form.text.length < item.text.length
    : !isSmall && gains(item.text, form.text, MIN_RESULT_GAIN);
  // Providers refuse a blank block.
  return pays && form.text.trim() ? form : undefined;
}

function* runStages(
  passage: Passage,
  stages: Stage[],
  shared: ItemContext,
  form: Form,
  skips: Skip[],
): Pausing<string> {
  let current = passage;
  const removed = new Set<string>();
  for (const { step, settings } of stages) {
    if (step.technique !== "dedupSystemPrompt" && keepsSystemPrompt(shared, settings)) continue;
    const context = { ...shared, settings, changes: form.changes };
    let rewrite: Rewrite | undefined;
    let fault: string | undefined;
    try {
      rewrite = step.runsUsersPatterns?.(current, context.catalog)
        ? yield { technique: step.technique, passage: current, context }
        : step.run(current, context);
      if (!rewrite || rewrite.text === current.text) continue;
      const mustGain = !step.alwaysCounts && current.kind !== "prose" && !isByUsersFilter(rewrite, context);
      if (mustGain && !gains(current.text, rewrite.text, MIN_STEP_GAIN)) continue;
      fault = faultOf(current, rewrite, context);
    } catch (error) {
      fault = `failed: ${String(error)}`;
    }
    if (fault) skips.push({ step: step.technique, reason: fault });
    if (fault || !rewrite) continue;

    const charsSaved = current.text.length - rewrite.text.length;
    addChange(form, { engine: step.engine, technique: step.technique, charsSaved, rules: rewrite.rules });
    if (rewrite.omits) form.omits = true;
    if (rewrite.refersTo?.length) {
      const distances = rewrite.refersTo.map((index) => shared.earlier.length - index);
      form.refersBack = [...new Set([...(form.refersBack ?? []), ...distances])];
    }
    for (const what of rewrite.removed ?? []) removed.add(what);
    current = { ...current, text: rewrite.text };
  }
  return removed.size ? `${marker(`removed: ${[...removed].join(", ")}`)}\n${current.text}` : current.text;
}

function keepsSystemPrompt({ item, cacheMarked }: ItemContext, settings: Settings): boolean {
  return Boolean(item.systemPrompt) && (cacheMarked || settings.preserveSystemPromptMode === "always");
}

function faultOf(before: Passage, after: Rewrite, context: StepContext): string | undefined {
  if (after.text.length >= before.text.length) return "its result was no shorter";
  if (context.forgetful && after.refersTo?.length) return "the provider may clear the result that it would point to";
  const loss = findLoss(before, after, context);
  return loss && `it would have lost ${loss}`;
}

function addChange({ changes }: Form, change: Change): void {
  const twin = changes.find(({ engine, technique }) => engine === change.engine && technique === change.technique);
  if (!twin) {
    changes.push(change);
    return;
  }
  twin.charsSaved += change.charsSaved;
  if (change.rules) twin.rules = [...(twin.rules ?? []), ...change.rules];
}
