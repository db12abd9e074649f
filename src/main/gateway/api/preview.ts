import { sumBy } from "es-toolkit";
import { ApiError } from "../../../shared/api/errors.ts";
import { previewEndpoints } from "../../../shared/api/preview.ts";
import { DEFAULT_SETTINGS } from "../../../shared/settings/compression.ts";
import { applyPatch } from "../../../shared/settings/merge.ts";
import { percent, rulesOf, savingsByEngine, savingsByStep, viewsOf } from "../../accounting/breakdown.ts";
import { dialectOfBody } from "../../dialects/dialects.ts";
import { asString, type JsonObject } from "../../dialects/json.ts";
import { makePlan } from "../../plan/plan.ts";
import { type Item, type SentItem, sentText } from "../../prompt/item.ts";
import type { Prompt } from "../../prompt/prompt.ts";
import { msSince } from "../../time.ts";
import { takeAlone } from "../../turn/alone.ts";
import type { Services } from "../services.ts";
import type { Api } from "./api.ts";

interface Subject {
  prompt: Prompt;
  model: string;
  project?: string;
}

function subjectOf(request: JsonObject): Subject {
  const prompt = dialectOfBody(request).read(request);
  if (!prompt) throw new ApiError(400, "The request has no messages, input or contents.");
  return { prompt, model: asString(request.model) };
}

export function servePreview(
  api: Api,
  { catalogs, combos, prompts, runners }: Pick<Services, "catalogs" | "combos" | "prompts" | "runners">,
): void {
  function heldAs(conversation: string, authorized: boolean): Subject {
    if (!authorized)
      throw new ApiError(401, "A conversation needs the token in the data directory, as a bearer header.");
    const { prompt, record } = prompts.get(conversation) ?? {};
    if (!prompt || !record) throw new ApiError(404, "This conversation is no longer in memory.");
    // Taking a turn gives the items new identities.
    const head = { ...prompt.head, system: prompt.head.system.map((item) => ({ ...item })) };
    const items = prompt.items.map((item) => ({ ...item }));
    return { prompt: { ...prompt, head, items }, model: record.model, project: record.project ?? undefined };
  }

  api.serve(previewEndpoints.listPreviewable, () => ({ requests: prompts.records() }));
  api.serve(previewEndpoints.preview, async ({ body }, { authorized }) => {
    const started = performance.now();
    const { prompt, model, project }: Subject = body.conversation
      ? heldAs(body.conversation, authorized)
      : subjectOf(body.request ?? { messages: body.messages });
    if (body.command) prompt.items = prompt.items.map((item) => withCommand(item, body.command));

    const { settings } = applyPatch(DEFAULT_SETTINGS, body.config ?? {});
    const steps =
      body.pipeline ?? (body.engineId ? [body.engineId] : body.mode === "caveman" ? [body.mode] : body.mode);
    const asked = Array.isArray(steps)
      ? steps.map((step) => (typeof step === "string" ? { engine: step } : step))
      : steps;
    const plan = makePlan({ settings: { ...settings, enabled: true }, combos: combos.all(), asked, prompt });
    const { draft } = await takeAlone({ prompt, plan, catalog: await catalogs.forPlan(plan, project), model }, runners);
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
