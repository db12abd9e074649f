import { z } from "zod";
import { modeSchema, PLAN_SOURCES } from "./settings/modes.ts";

export const DIALECT_IDS = ["anthropic", "openai-chat", "openai-responses", "gemini"] as const;
export const dialectIdSchema = z.enum(DIALECT_IDS);
export type DialectId = z.infer<typeof dialectIdSchema>;

/** As the provider reported it. The cache figures are parts of `promptTokens`. */
export const usageSchema = z.object({
  promptTokens: z.number(),
  cacheReadTokens: z.number(),
  cacheWriteTokens: z.number(),
  /** The part of `cacheWriteTokens` that is kept for an hour. */
  cacheWriteHourTokens: z.number(),
  completionTokens: z.number(),
});
export type Usage = z.infer<typeof usageSchema>;

export const skipSchema = z.object({ step: z.string(), reason: z.string() });

export const stepSavingSchema = z.object({
  engine: z.string(),
  technique: z.string(),
  tokensSaved: z.number(),
  /** Only for what Pith added or caused, which has a price of its own. */
  savedUsd: z.number().optional(),
});

export const engineSavingSchema = z.object({
  engine: z.string(),
  originalTokens: z.number(),
  compressedTokens: z.number(),
  savingsPercent: z.number(),
  techniquesUsed: z.array(z.string()),
});

const rawOutputPointerSchema = z.object({
  id: z.string(),
  path: z.string(),
  bytes: z.number(),
  sha256: z.string(),
  redacted: z.boolean(),
});
export type RawOutputPointer = z.infer<typeof rawOutputPointerSchema>;

/** What is kept of one model call. It holds no conversation text. Token counts outside `usage` are o200k estimates. */
export const requestRecordSchema = z.object({
  id: z.string(),
  timestamp: z.number(),
  agent: z.string(),
  /** The agent's working directory. */
  project: z.string().nullable(),
  conversation: z.string(),
  /** Model answers before this call. */
  turn: z.number(),
  provider: z.string(),
  dialect: dialectIdSchema,
  model: z.string(),
  /** The provider's status; 0 if the client hung up first. */
  status: z.number(),
  /** Sent under a subscription login, where money is only the API equivalent. */
  subscription: z.boolean(),
  /** Part of the bundled sample, and left out of all totals. */
  sample: z.boolean(),
  /** Forwarded unchanged: the savings are what the plan would have brought. */
  watchOnly: z.boolean(),

  mode: modeSchema,
  source: z.enum(PLAN_SOURCES),
  engine: z.string().nullable(),
  compressionComboId: z.string().nullable(),
  outputStyles: z.array(z.string()),
  /** Set when history was rewritten: why, and what the lost cache cost. */
  checkpoint: z.object({ reason: z.string(), costUsd: z.number().nullable() }).nullable(),
  /** What the agent had to fetch again, or got wrong, for want of text that Pith had left out. */
  misses: z.array(z.enum(["recall", "repeat", "reread", "edit"])).optional(),
  ultraTier: z.enum(["slm", "heuristic-fallback", "heuristic"]).nullable(),

  originalTokens: z.number(),
  /** Includes added instructions, so it can exceed `originalTokens`. */
  compressedTokens: z.number(),
  savingsPercent: z.number(),
  techniquesUsed: z.array(z.string()),
  rulesApplied: z.array(z.string()),
  /** Over the whole prompt, replayed history included. Negative for what Pith added or caused. */
  steps: z.array(stepSavingSchema),
  engineBreakdown: z.array(engineSavingSchema),
  /** The command results that are new in this request. `program` is a name such as "git status", never a full line. */
  outputs: z.array(
    z.object({
      program: z.string(),
      filter: z.string().nullable(),
      originalTokens: z.number(),
      tokensSaved: z.number(),
    }),
  ),
  skips: z.array(skipSchema),
  rtkRawOutputPointers: z.array(rawOutputPointerSchema),
  /** The delay that Pith added before forwarding. */
  durationMs: z.number(),

  usage: usageSchema.nullable(),
  /** What the prompt cost, and the net saving on it. Null with no price or no usage. */
  costUsd: z.number().nullable(),
  savedUsd: z.number().nullable(),
  /** `estimated`: priced as the relative in `pricedAs`. */
  priceSource: z.enum(["table", "override", "estimated"]).nullable(),
  pricedAs: z.string().nullable(),
});
export type RequestRecord = z.infer<typeof requestRecordSchema>;

/** One changed segment, before and after. Conversation text: held in memory only, unless the user keeps history. */
export const segmentViewSchema = z.object({
  index: z.number(),
  role: z.string(),
  tool: z.string().nullable(),
  commandLine: z.string().nullable(),
  path: z.string().nullable(),
  before: z.string(),
  after: z.string(),
  changes: z.array(z.object({ engine: z.string(), technique: z.string(), rules: z.array(z.string()).optional() })),
  /** False for history that was shortened on an earlier turn. */
  fresh: z.boolean(),
  originalTokens: z.number(),
  compressedTokens: z.number(),
});
export type SegmentView = z.infer<typeof segmentViewSchema>;
