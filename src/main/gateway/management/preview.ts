import { sumBy } from "es-toolkit";
import { ApiError } from "../../../shared/api/errors.ts";
import { previewEndpoints } from "../../../shared/api/preview.ts";
import { DEFAULT_SETTINGS } from "../../../shared/settings/compression.ts";
import { applyPatch } from "../../../shared/settings/merge.ts";
import { percent, rulesOf, savingsByEngine, savingsByStep, viewsOf } from "../../accounting/breakdown.ts";
import { Measurer } from "../../accounting/measure.ts";
import { withCacheAwareness } from "../../compression/cache-awareness.ts";
import { type Plan, planOfMode } from "../../compression/plan.ts";
import { protectedSpans } from "../../compression/protected.ts";
import { type Segment, type SentSegment, sentText } from "../../compression/segment.ts";
import { prepareAlone } from "../../conversation/alone.ts";
import { dialectOfBody } from "../../dialects/dialects.ts";
import { asString } from "../../dialects/json.ts";
import type { Core } from "../core.ts";
import type { TurnParts } from "../proxy/turns.ts";
import { diffOf } from "./text-diff.ts";

const MAX_SCANNED_CHARS = 1_000_000;
const MAX_PRESERVED_BLOCKS = 50;

export function mountPreview(core: Core, { combos, filters, packs, pruneProse }: TurnParts): void {
  core.api.serve(previewEndpoints.preview, async ({ body }) => {
    const started = performance.now();
    const request = body.request ?? { messages: body.messages };
    const prompt = dialectOfBody(request).read(request);
    if (!prompt) throw new ApiError(400, "The request has no messages, input or contents.");
    if (body.command) prompt.segments = prompt.segments.map((segment) => withCommand(segment, body.command));

    const { settings } = applyPatch(DEFAULT_SETTINGS, body.config ?? {});
    const steps = body.pipeline ?? (body.engineId ? [body.engineId] : body.mode === "caveman" && ["caveman" as const]);
    const base = planOfMode(
      steps || body.mode === "caveman" ? "stacked" : body.mode,
      "default",
      settings,
      steps ? [] : combos.all(),
    );
    const asked: Plan = steps
      ? { ...base, pipeline: steps.map((step) => (typeof step === "string" ? { engine: step } : step)) }
      : base;
    // With no provider named, cache markers are taken to be meant for one that caches.
    const plan = withCacheAwareness(asked, {
      hasCacheControl: prompt.cacheMarked,
      provider: null,
      isCachingProvider: true,
    });
    const measurer = new Measurer(core.countTokens);
    const catalog = { filters: await filters.inForce(), packs: packs.inForce() };
    const { prepared } = await prepareAlone(
      { prompt, plan, catalog, model: asString(request.model) },
      { shorten: core.shorten, measurer, pruneProse },
    );
    const durationMs = Math.round(100 * (performance.now() - started)) / 100;

    const segments = await measurer.segments(prepared.sent);
    const originalTokens = sumBy(segments, ({ before }) => before);
    const compressedTokens = sumBy(segments, ({ after }) => after);
    const savings = savingsByStep(segments);
    const original = transcript(prepared.sent, ({ segment }) => segment.text);
    const compressed = transcript(prepared.sent, sentText);
    const skippedReasons = prepared.skips.map(({ step, reason }) => `${step}: ${reason}`);
    const rulesApplied = rulesOf(prepared.outcomes);
    const fallbacks = skippedReasons.filter((reason) => /would have lost|failed|stopped/.test(reason));
    return {
      original,
      compressed,
      originalTokens,
      compressedTokens,
      tokensSaved: originalTokens - compressedTokens,
      savingsPct: Math.round(percent(originalTokens - compressedTokens, originalTokens)),
      techniquesUsed: savings.map(({ technique }) => technique),
      durationMs,
      mode: plan.mode,
      engineBreakdown: savingsByEngine(savings, originalTokens),
      diff: diffOf(original, compressed),
      preservedBlocks: preservedBlocks(prompt.segments),
      rulesApplied,
      ruleRemovals: rulesApplied,
      // A step that fails validation yields its input, so what comes out is always valid.
      validation: { valid: true, errors: [], warnings: fallbacks, fallbackApplied: fallbacks.length > 0 },
      validationErrors: [],
      validationWarnings: fallbacks,
      fallbackApplied: fallbacks.length > 0,
      fallbackReason: fallbacks[0] ?? null,
      fallbackReasons: fallbacks,
      intensity: null,
      outputMode: null,
      skippedReasons,
      steps: savings,
      skips: prepared.skips,
      segments: viewsOf(segments, prepared.outcomes),
    };
  });
}

const withCommand = (segment: Segment, command?: string): Segment =>
  segment.role === "tool" && !segment.call
    ? { ...segment, call: { id: "", name: "bash", input: { command } } }
    : segment;

const transcript = (sent: readonly SentSegment[], textOf: (entry: SentSegment) => string) =>
  sent.flatMap((entry) => (entry.segment.text ? [`${entry.segment.role}: ${textOf(entry)}`] : [])).join("\n");

const preservedBlocks = (segments: readonly Segment[]) =>
  segments
    .filter(({ role, text }) => role !== "tool" && text.length <= MAX_SCANNED_CHARS)
    .flatMap(({ text }) =>
      protectedSpans(text).map(({ kind, start, end }) => ({ kind, preview: text.slice(start, end).slice(0, 80) })),
    )
    .slice(0, MAX_PRESERVED_BLOCKS);
