import { randomUUID } from "node:crypto";

/** A request that saved 400 of 1,000 tokens and one cent, and cost five. */
export const recordWith = (fields) => ({
  id: randomUUID(),
  timestamp: Date.now(),
  agent: "claude-code",
  project: "/projects/shop",
  conversation: "first",
  session: fields?.conversation ?? "first",
  kind: "main",
  turn: 1,
  provider: "anthropic",
  dialect: "anthropic",
  model: "claude-sonnet-4-5",
  status: 200,
  subscription: false,
  sample: false,
  watchOnly: false,
  mode: "rtk",
  source: "default",
  engine: "rtk",
  compressionComboId: null,
  outputStyles: [],
  checkpoint: null,
  ultraTier: null,
  originalTokens: 1000,
  compressedTokens: 600,
  savingsPercent: 40,
  techniquesUsed: ["compressToolResults", "rtk-filter"],
  rulesApplied: [],
  steps: [
    { engine: "lite", technique: "compressToolResults", tokensSaved: 100 },
    { engine: "rtk", technique: "rtk-filter", tokensSaved: 300 },
  ],
  engineBreakdown: [
    { engine: "lite", originalTokens: 1000, compressedTokens: 900, savingsPercent: 10, techniquesUsed: [] },
    { engine: "rtk", originalTokens: 900, compressedTokens: 600, savingsPercent: 33.33, techniquesUsed: [] },
  ],
  outputs: [{ program: "make", filter: "make", originalTokens: 500, tokensSaved: 300 }],
  skips: [],
  rtkRawOutputPointers: [],
  durationMs: 2,
  usage: {
    promptTokens: 600,
    cacheReadTokens: 300,
    cacheWriteTokens: 0,
    cacheWriteHourTokens: 0,
    completionTokens: 50,
  },
  charges: [
    { kind: "input", tokens: 300, usd: 0.035 },
    { kind: "cacheRead", tokens: 300, usd: 0.005 },
    { kind: "output", tokens: 50, usd: 0.01 },
  ],
  spentUsd: 0.05,
  costUsd: 0.04,
  savedUsd: 0.01,
  priceSource: "table",
  pricedAs: null,
  ...fields,
});

export const UNPRICED = {
  charges: [{ kind: "input", tokens: 650, usd: null }],
  spentUsd: null,
  costUsd: null,
  savedUsd: null,
  priceSource: null,
};
export const REFUSED = { ...UNPRICED, status: 401, usage: null, charges: undefined, priceSource: "table" };
/** As they were written before spend was recorded. */
export const OLDER = { charges: undefined, spentUsd: null };

export const viewWith = (fields) => ({
  index: 2,
  role: "tool",
  tool: "Bash",
  commandLine: "make",
  path: null,
  before: "long",
  after: "short",
  changes: [{ engine: "rtk", technique: "rtk-filter" }],
  fresh: true,
  originalTokens: 500,
  compressedTokens: 200,
  ...fields,
});
