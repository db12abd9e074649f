import { sumBy } from "es-toolkit";
import { z } from "zod";
import { DEFAULT_SETTINGS } from "../../shared/settings/compression.ts";
import { applyPatch } from "../../shared/settings/merge.ts";
import { countTokens } from "../accounting/tokenizer.ts";
import { builtinCatalog } from "../catalog/builtin-catalog.ts";
import { checkpoint } from "../compression/aging/checkpoint.ts";
import { dueSegments } from "../compression/aging/lifetimes.ts";
import { checkArguments } from "./arguments.ts";
import { readRequest, revised } from "./request.ts";

/** Ages in turns: up to `verbatim` as sent, to `light` Lite, to `moderate` Caveman, older summarised. */
export interface AgingThresholds {
  verbatim?: number;
  light?: number;
  moderate?: number;
}

/** One checkpoint over Chat Completions or Anthropic messages, whatever it costs a cache. `saved` is in tokens. */
export function applyAging<Message extends object>(
  messages: readonly Message[],
  thresholds: AgingThresholds = {},
): { messages: Message[]; saved: number } {
  checkArguments({ messages: z.array(z.object()) }, { messages });
  const { settings } = applyPatch(DEFAULT_SETTINGS, { aggressive: { thresholds } });
  const request = readRequest({ messages });
  const { segments, cacheMarked } = request.prompt;
  const prompt = segments.map((segment) => ({ segment }));
  const outcomes = checkpoint({
    prompt,
    indexes: dueSegments(prompt, settings, "aggressive").map(({ index }) => index),
    pipeline: [{ engine: "lite" }],
    settings,
    catalog: builtinCatalog(),
    cacheMarked,
    level: "aggressive",
    from: 0,
  });
  const forms = new Map(outcomes.map(({ index, form }) => [index, form]));
  const sent = segments.map((segment, index) => ({ segment, form: forms.get(index) }));
  const saved = sumBy(sent, ({ segment, form }) => (form ? countTokens(segment.text) - countTokens(form.text) : 0));
  // Signed thinking was bound to the old text.
  const thinkingFrom = sent.some(({ form }) => form) ? segments.length : 0;
  return { messages: revised<{ messages: Message[] }>(request, { sent, thinkingFrom }).messages, saved };
}
