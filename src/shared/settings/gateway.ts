import { z } from "zod";
import { DEFAULT_PORT } from "../port.ts";

export const upstreamUrlSchema = z
  .url({ protocol: /^https?$/, error: "must be an http or https URL" })
  .overwrite((url) => url.replace(/\/+$/, ""));

const perMillion = z.number().min(0);

/** US dollars per million tokens. Cache prices left out follow the input price at the usual ratios. */
const priceOverrideSchema = z.strictObject({
  model: z.string().trim().min(1),
  input: perMillion,
  output: perMillion.optional(),
  cacheRead: perMillion.optional(),
  cacheWrite: perMillion.optional(),
  cacheWriteHour: perMillion.optional(),
  contextWindow: z.int().min(1).optional(),
});
export type PriceOverride = z.infer<typeof priceOverrideSchema>;

export const gatewaySettingsSchema = z.strictObject({
  /** Takes effect at the next start. */
  port: z.int().min(1).max(65_535).default(DEFAULT_PORT),
  anthropicUrl: upstreamUrlSchema.default("https://api.anthropic.com"),
  openaiUrl: upstreamUrlSchema.default("https://api.openai.com/v1"),
  geminiUrl: upstreamUrlSchema.default("https://generativelanguage.googleapis.com"),
  /** Where Codex goes under a ChatGPT login. */
  chatgptUrl: upstreamUrlSchema.default("https://chatgpt.com/backend-api/codex"),
  /** Where Gemini CLI goes under a Google login. */
  codeAssistUrl: upstreamUrlSchema.default("https://cloudcode-pa.googleapis.com"),
  prices: z.array(priceOverrideSchema).default([]),
  /** On what API keys spend in a local day, in US dollars. Null is no limit. */
  dailyLimit: z
    .strictObject({ usd: z.number().min(0.01).nullable().default(null), refuse: z.boolean().default(false) })
    .prefault({}),
  retention: z
    .strictObject({
      requestDays: z.int().min(1).max(3650).default(90),
      ledgerDays: z.int().min(1).max(3650).default(30),
      ledgerMegabytes: z.int().min(1).max(100_000).default(256),
      /** Days for which redacted before/after text is kept on disk; 0 keeps none. */
      historyDays: z.int().min(0).max(365).default(0),
    })
    .prefault({}),
});
export type GatewaySettings = z.infer<typeof gatewaySettingsSchema>;
