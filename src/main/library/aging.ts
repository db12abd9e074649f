import { sumBy } from "es-toolkit";
import { z } from "zod";
import { DEFAULT_SETTINGS } from "../../shared/settings/compression.ts";
import { applyPatch } from "../../shared/settings/merge.ts";
import { countTokens } from "../accounting/tokenizer.ts";
import { builtinCatalog } from "../catalog/builtin-catalog.ts";
import { checkpoint } from "../compression/aging/checkpoint.ts";
import { dueItems } from "../compression/aging/lifetimes.ts";
import { unshortened } from "../prompt/item.ts";
import { hasMarkers } from "../prompt/prompt.ts";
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
  checkArguments({ messages: z.array(z.object()) }, { messages, thresholds });
  const { settings } = applyPatch(DEFAULT_SETTINGS, { aggressive: { thresholds } });
  const request = readRequest({ messages });
  const { items } = request.prompt;
  const prompt = items.map(unshortened);
  const outcomes = checkpoint({
    prompt,
    indexes: dueItems(prompt, { settings, level: "aggressive" }).map(({ index }) => index),
    pipeline: [{ engine: "lite" }],
    settings,
    catalog: builtinCatalog(),
    cacheMarked: hasMarkers(request.prompt),
    level: "aggressive",
    from: 0,
  });
  const forms = new Map(outcomes.map(({ index, form }) => [index, form]));
  const sent = items.map((item, index) => ({ item, form: forms.get(index) }));
  const saved = sumBy(sent, ({ item, form }) => (form ? countTokens(item.text) - countTokens(form.text) : 0));
  // Signed thinking was bound to the old text.
  const omitted = sent.some(({ form }) => form) ? request.prompt.thinking : [];
  return { messages: revised<{ messages: Message[] }>(request, { items: sent, omitted }).messages, saved };
}
