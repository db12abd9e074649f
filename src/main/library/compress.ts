import { z } from "zod";
import type { RequestRecord } from "../../shared/record.ts";
import { DEFAULT_SETTINGS, type SettingsPatch } from "../../shared/settings/compression.ts";
import { applyPatch } from "../../shared/settings/merge.ts";
import { type Mode, modeSchema } from "../../shared/settings/modes.ts";
import { builtinCatalog } from "../catalog/builtin-catalog.ts";
import { asString } from "../dialects/json.ts";
import { makePlan } from "../plan/plan.ts";
import { ProseModel } from "../slm/prose-model.ts";
import { takeAlone } from "../turn/alone.ts";
import { figuresOf } from "../turn/figures.ts";
import { localRunners } from "../turn/local-runners.ts";
import { revisionOf } from "../turn/take-turn.ts";
import type { Runners } from "../turn/turn.ts";
import { checkArguments } from "./arguments.ts";
import { detectCachingContext } from "./caching.ts";
import { readRequest, revised } from "./request.ts";

export interface CompressOptions {
  /** Outranks the mode that `settings` would choose. */
  mode?: Mode;
  /** Laid over the default settings. */
  settings?: SettingsPatch;
  /** Where the request is going, for cache awareness. */
  provider?: string;
}

export interface Compressed<Body> {
  body: Body;
  stats: Pick<
    RequestRecord,
    "mode" | "originalTokens" | "compressedTokens" | "savingsPercent" | "techniquesUsed" | "skips" | "ultraTier"
  >;
}

const optionsSchema = z.strictObject({ mode: modeSchema, settings: z.object(), provider: z.string() }).partial();

const proseModel = new ProseModel();

/** Shortens a request body in any of the four dialects, as the gateway would on first seeing it. */
export async function compress<Body extends object>(
  body: Body,
  options: CompressOptions = {},
): Promise<Compressed<Body>> {
  checkArguments({ options: optionsSchema }, { options });
  const request = readRequest(body);
  const { prompt } = request;
  const { settings } = applyPatch(DEFAULT_SETTINGS, options.settings ?? {});
  const provider = detectCachingContext(body, options).provider ?? undefined;
  const plan = makePlan({ settings, asked: options.mode, prompt, provider });
  const catalog = builtinCatalog();
  const model = asString(request.body.model);
  const runners: Runners = {
    ...localRunners(),
    pruneProse: (texts, config) => proseModel.prune(texts, config),
  };

  const { turn, draft } = await takeAlone({ prompt, plan, catalog, model }, runners);
  const { figures } = await figuresOf(turn, draft, runners);
  const { mode, originalTokens, compressedTokens, savingsPercent, techniquesUsed, skips, ultraTier } = figures;
  return {
    body: revised(request, revisionOf(prompt, draft, model)),
    stats: { mode, originalTokens, compressedTokens, savingsPercent, techniquesUsed, skips, ultraTier },
  };
}
