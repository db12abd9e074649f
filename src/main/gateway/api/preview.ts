import { sumBy } from "es-toolkit";
import { ApiError } from "../../../shared/api/errors.ts";
import { previewEndpoints } from "../../../shared/api/preview.ts";
import { DEFAULT_SETTINGS } from "../../../shared/settings/compression.ts";
import { applyPatch } from "../../../shared/settings/merge.ts";
import { percent, rulesOf, savingsByEngine, savingsByStep, viewsOf } from "../../accounting/breakdown.ts";
import { dialectOfBody } from "../../dialects/dialects.ts";
import { asString } from "../../dialects/json.ts";
import { makePlan } from "../../plan/plan.ts";
import { type Item, type SentItem, sentText } from "../../prompt/item.ts";
import { msSince } from "../../time.ts";
import { takeAlone } from "../../turn/alone.ts";
import type { Services } from "../services.ts";
import type { Api } from "./api.ts";

export function servePreview(
  api: Api,
  { catalogs, combos, runners }: Pick<Services, "catalogs" | "combos" | "runners">,
): void {
  api.serve(previewEndpoints.preview, async ({ body }) => {
    const started = performance.now();
    const request = body.request ?? { messages: body.messages };
    const prompt = dialectOfBody(request).read(request);
    if (!prompt) throw new ApiError(400, "The request has no messages, input or contents.");
    if (body.command) prompt.items = prompt.items.map((item) => withCommand(item, body.command));

    const { settings } = applyPatch(DEFAULT_SETTINGS, body.config ?? {});
    const steps =
      body.pipeline ?? (body.engineId ? [body.engineId] : body.mode === "caveman" ? [body.mode] : body.mode);
    const asked = Array.isArray(steps)
      ? steps.map((step) => (typeof step === "string" ? { engine: step } : step))
      : steps;
    const plan = makePlan({ settings: { ...settings, enabled: true }, combos: combos.all(), asked, prompt });
    const { draft } = await takeAlone(
      { prompt, plan, catalog: await catalogs.all(), model: asString(request.model) },
      runners,
    );
    const durationMs = msSince(started);

    const items = await runners.measurer.items([...draft.system, ...draft.items]);
    const originalTokens = sumBy(items, ({ before }) => before);
    const compressedTokens = sumBy(items, ({ after }) => after);
    const savings = savingsByStep(items);
    return {
      original: transcript(items, ({ item }) => item.text),
      compressed: transcript(items, sentText),
      originalTokens,
      compressedTokens,
      tokensSaved: originalTokens - compressedTokens,
      savingsPct: Math.round(percent(originalTokens - compressedTokens, originalTokens)),
      techniquesUsed: savings.map(({ technique }) => technique),
      durationMs,
      mode: plan.mode,
      engineBreakdown: savingsByEngine(savings, originalTokens),
      rulesApplied: rulesOf(items, draft.worked),
      steps: savings,
      skips: draft.skips,
      segments: viewsOf(items, draft.worked),
    };
  });
}

const withCommand = (item: Item, command?: string): Item =>
  item.role === "tool" && !item.call ? { ...item, call: { id: "", name: "bash", input: { command } } } : item;

const transcript = (sent: readonly SentItem[], textOf: (entry: SentItem) => string) =>
  sent.flatMap((entry) => (entry.item.text ? [`${entry.item.role}: ${textOf(entry)}`] : [])).join("\n");
