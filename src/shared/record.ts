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

export const CHARGES = {
  input: "Uncached input",
  cacheWrite: "Cache writes",
  cacheRead: "Cache reads",
  output: "Output",
  search: "Web searches",
} as const;
export type ChargeKind = keyof typeof CHARGES;

/** One line of an invoice. A search has a fee and no tokens. */
export const chargeSchema = z.object({
  kind: z.enum(Object.keys(CHARGES) as ChargeKind[]),
  tokens: z.number(),
  usd: z.number().nullable(),
});
export type Charge = z.infer<typeof chargeSchema>;

export const CALL_KINDS = {
  main: "Conversation",
  subagent: "Subagent",
  compaction: "Compaction",
  side: "Side call",
} as const;
export type CallKind = keyof typeof CALL_KINDS;

export const MISS_CAUSES = {
  pause: "A pause",
  model: "Another model",
  tools: "Changed tools",
  system: "Changed system text",
  history: "The agent rewrote its history",
  checkpoint: "Pith's checkpoint",
  unknown: "An unknown cause",
} as const;
export type MissCause = keyof typeof MISS_CAUSES;

/** Tokens that were in the cache and were billed as new, and what that cost over reading them. */
export const cacheMissSchema = z.object({
  cause: z.enum(Object.keys(MISS_CAUSES) as MissCause[]),
  tokens: z.number(),
  usd: z.number().nullable(),
  pauseMs: z.number().optional(),
});
export type CacheMiss = z.infer<typeof cacheMissSchema>;

export const CONTEXT_PARTS = {
  head: "System and tools",
  files: "File reads",
  output: "Command and tool output",
  calls: "Edits and calls",
  thinking: "Thinking",
  messages: "Messages",
} as const;
export type ContextPart = keyof typeof CONTEXT_PARTS;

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

/**
 * What is kept of one model call. It holds no conversation text. Token counts outside `usage` and `charges` are Pith's
 * estimates of the provider's.
 */
export const requestRecordSchema = z.object({
  id: z.string(),
  timestamp: z.number(),
  agent: z.string(),
  /** The agent's working directory. */
  project: z.string().nullable(),
  /** Empty for a call with no prompt that Pith can read, such as for embeddings. */
  conversation: z.string(),
  /** The agent's own id for a conversation with its subagents, compactions and side calls; else the conversation's. */
  session: z.string(),
  kind: z.enum(Object.keys(CALL_KINDS) as CallKind[]),
  /** Model answers before this call. */
  turn: z.number(),
  provider: z.string(),
  dialect: dialectIdSchema,
  model: z.string(),
  /** The provider's status; 0 if the client hung up first. */
  status: z.number(),
  /** The kind of error that ended a reply after its status was sent. */
  failure: z.string().optional(),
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
  /** What `compressedTokens` consist of. */
  context: z.record(z.enum(Object.keys(CONTEXT_PARTS) as ContextPart[]), z.number()).optional(),
  /** How many tokens the model bills for one of o200k. The counts here are already scaled by it. */
  tokenRatio: z.number().optional(),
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
  /** The reply reported no usage, or was cut short, so `charges` rest on Pith's own count. */
  usageEstimated: z.boolean().optional(),
  cacheMiss: cacheMissSchema.optional(),
  /** When the provider drops this prompt from its cache. Unless that is `promised`, it may do so sooner. */
  cache: z.object({ until: z.number(), promised: z.boolean() }).optional(),
  /** A service tier or speed with prices of its own. */
  tier: z.string().optional(),
  /** All that was billed, with the passes that the provider made by itself and left out of `usage`. */
  charges: z.array(chargeSchema).optional(),
  /** The whole invoice, its part for the prompt, and the net saving. Null if there was no price, or no bill. */
  spentUsd: z.number().nullable(),
  costUsd: z.number().nullable(),
  savedUsd: z.number().nullable(),
  /** What each piece of applied advice saved, which is no part of `savedUsd`. */
  advised: z
    .array(z.object({ advice: z.string(), tokensSaved: z.number(), savedUsd: z.number().nullable() }))
    .optional(),
  /** What one token read from the cache cost at the time, in dollars. */
  cacheReadPrice: z.number().optional(),
  /** `estimated`: priced as `pricedAs`, which is a relative, or has no listed price for the tier. */
  priceSource: z.enum(["table", "override", "estimated"]).nullable(),
  pricedAs: z.string().nullable(),
});
export type RequestRecord = z.infer<typeof requestRecordSchema>;

type Outcome = Pick<RequestRecord, "status" | "failure" | "usage">;

/** A refused or failed request is not charged for, unless its provider says so. */
export const wasBilled = ({ status, failure, usage }: Outcome): boolean =>
  usage !== null || (status >= 200 && status < 300 && !failure);

/** Only an answered request can have saved anything: another is sent again. */
export const wasAnswered = (outcome: Outcome): boolean => wasBilled(outcome) && !outcome.failure;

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
