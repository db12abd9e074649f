import type { PipelineStep } from "../../../shared/settings/pipeline.ts";
import { type Form, type Item, type SentItem, sentText } from "../../prompt/item.ts";
import { omissionMarker } from "../../prompt/notes.ts";
import { readItem } from "../../reading/read-item.ts";
import { type Outcome, type ShortenJob, shorten } from "../shorten.ts";
import { factsOf } from "./facts.ts";
import { type Level, tiersOf } from "./lifetimes.ts";
import { namesIn, wordsOf } from "./names.ts";
import { pruneProse } from "./prose-summary.ts";
import { summariseResult } from "./result-summary.ts";

/** Plain data, so that a worker can take it. `indexes` are the items to summarise, and recall ids cover all. */
export interface CheckpointJob extends ShortenJob {
  level: Level;
  /** Nothing before this index changes, so that the provider can still read that part from its cache. */
  from: number;
  /** Summaries of results more than this many turns old list no names. */
  bareAfter?: number;
  /** Old messages as a classifier model has pruned them, by index. */
  classified?: Map<number, string>;
}

const NAMES_SHARE = { balanced: 0.08, aggressive: 0.08, ultra: 0.03 };
const TECHNIQUES = { balanced: "summaries", aggressive: "aggressive", ultra: "ultra-heuristic-pruning" };

/** Rewrites history: summaries for what is due, milder tiers for the rest. Returns the items that change. */
export function checkpoint(job: CheckpointJob): Outcome[] {
  const sent = [...job.prompt];
  const due = new Set(job.indexes);
  const now = sent.at(-1)?.item.turn ?? 0;
  // References are resolved first: what pointed to a summarised result now holds the text itself.
  for (const index of due) if (sent[index]) sent[index] = { item: { ...sent[index].item, text: "" } };
  reshorten(job, sent, due, now);
  summarise(job, sent, now);
  return sent.flatMap(({ form }, index) =>
    form?.text === job.prompt[index]?.form?.text ? [] : [{ index, form, skips: [] }],
  );
}

/** Runs the pipeline again over what stays, harder for older turns, wherever that can change anything. */
function reshorten(job: CheckpointJob, sent: SentItem[], due: ReadonlySet<number>, now: number): void {
  const { verbatim, light } = tiersOf(job.settings);
  const moved = new Set(due);
  const tiers: { asSent: number[]; light: number[]; moderate: number[] } = { asSent: [], light: [], moderate: [] };
  for (const [index, { item, form }] of sent.entries()) {
    if (index < job.from || due.has(index) || !item.text || form?.aged === "summary") continue;
    const age = now - item.turn;
    const orphaned = form?.refersBack?.some((distance) => moved.has(index - distance));
    const tier = job.level === "balanced" ? "asSent" : age > light ? "moderate" : age > verbatim ? "light" : "asSent";
    const advances = tier === "moderate" ? !form?.aged : tier === "light" && !form;
    if (!orphaned && !advances) continue;
    tiers[tier].push(index);
    moved.add(index);
    sent[index] = { item };
  }

  const compressRoles = [...job.settings.cavemanConfig.compressRoles.filter((role) => role === "user"), "assistant"];
  const caveman = { engine: "caveman", intensity: "full", config: { compressRoles } } as const;
  const older: PipelineStep[] = [{ engine: "rtk", intensity: "aggressive" }, caveman];
  const passes = [
    [tiers.moderate, older, "moderate"],
    [[...tiers.light, ...tiers.asSent], job.pipeline],
  ] as const;
  for (const [indexes, pipeline, aged] of passes) {
    const recall = job.recall && { ...job.recall, ids: indexes.map((index) => job.recall?.ids[index] ?? "") };
    for (const { index, form } of shorten({ ...job, prompt: sent, indexes, pipeline, recall }).outcomes) {
      if (form && sent[index]) sent[index] = { item: sent[index].item, form: aged ? { ...form, aged } : form };
    }
  }
}

function summarise(job: CheckpointJob, sent: SentItem[], now: number): void {
  const { level, settings, prompt } = job;
  const { light } = tiersOf(settings);
  const items = prompt.map(({ item }) => item);
  const visible = new Set<string>();
  const current = new Set<string>();
  const lastAsked = items.findLastIndex((item, index) => item.role === "user" && isProse(items, index));
  for (const [index, entry] of sent.entries()) {
    const { role, turn } = entry.item;
    const isCurrent = index === lastAsked || (role !== "tool" && now - turn <= light);
    for (const name of namesIn(role === "call" ? wordsOf(entry.item) : sentText(entry)).keys()) {
      visible.add(name);
      if (isCurrent) current.add(name);
    }
  }

  const seenBlocks = level === "ultra" ? new Set<string>() : undefined;
  // Newest first: a name that several results share is listed where it was last seen.
  for (const index of job.indexes.toReversed()) {
    const before = prompt[index];
    if (!before) continue;
    const { item } = before;
    const id = job.recall?.ids[index];
    const recall = job.recall && id ? { tool: job.recall.tool, id } : undefined;
    const classified = job.classified?.get(index);
    let text: string;
    if (classified) {
      const what = `${item.text.length - classified.length} characters of this old message`;
      const thinned = pruneProse(classified, { rate: 1, minScore: 0, current, seenBlocks, recall });
      text = `${thinned}\n${omissionMarker(what, {}, { recall })}`;
    } else if (isProse(items, index)) {
      const { compressionRate: rate, minScoreThreshold: minScore } = settings.ultra;
      text = pruneProse(item.text, { rate, minScore, current, seenBlocks, recall });
    } else {
      const bare = now - item.turn > (job.bareAfter ?? Infinity);
      const room = sentText(before).length;
      text = summariseResult(readItem(items, index), {
        visible,
        namesShare: bare ? 0 : NAMES_SHARE[level],
        recall,
        room,
      });
    }
    sent[index] = { item, form: summaryForm(before, text, level, classified ? "ultra-slm" : TECHNIQUES[level]) };
  }
}

const isProse = (items: readonly Item[], index: number) => factsOf(items, index)?.kind === "prose";

/** What earlier steps saved stays theirs. */
function summaryForm({ item, form }: SentItem, text: string, engine: Level, technique: string): Form | undefined {
  const size = (form ?? item).text.length;
  // What a form pointed to may be gone now.
  if (text.length >= size || !text.trim()) return form?.refersBack ? undefined : form;
  return {
    text,
    changes: [...(form?.changes ?? []), { engine, technique, charsSaved: size - text.length }],
    omits: true,
    aged: "summary",
  };
}
