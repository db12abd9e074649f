import { z } from "zod";
import { requestRecordSchema, segmentViewSchema } from "../record.ts";
import { endpoint } from "./endpoint.ts";

const filterSchema = z.object({
  project: z.string().optional(),
  agent: z.string().optional(),
  conversation: z.string().optional(),
});
export type RecordFilter = z.infer<typeof filterSchema>;

const savingFields = { requests: z.number(), tokensSaved: z.number(), savedUsd: z.number().nullable() };

const totalsSchema = z.object({
  requests: z.number(),
  originalTokens: z.number(),
  tokensSaved: z.number(),
  /** Net, and null when none of the requests has a price. */
  savedUsd: z.number().nullable(),
  costUsd: z.number().nullable(),
  /** Requests priced as a relative of their model, with no price at all, and under a subscription login. */
  estimatedRequests: z.number(),
  unpricedRequests: z.number(),
  subscriptionRequests: z.number(),
  /** The share of reported prompt tokens that were cache reads, from 0 to 1. */
  cacheHitRate: z.number().nullable(),
  avgDurationMs: z.number().nullable(),
  /** What the requests forwarded in watch-only mode would have saved. It is no part of the savings above. */
  watchOnly: z.object({ ...savingFields, originalTokens: z.number() }),
});
export type Totals = z.infer<typeof totalsSchema>;

const breakdownSchema = z.array(z.object({ name: z.string(), ...savingFields }));
const replySchema = z.object({ requests: z.number(), average: z.number().nullable() });

const countedSchema = z.object({ count: z.number(), tokensSaved: z.number() });
const averagedSchema = countedSchema.extend({ avgSavingsPct: z.number() });
const daysSchema = z.coerce.number<number>().int().min(1).max(3650);
/** Each result counts once, on the turn when it was new. */
const outputFields = { results: z.number(), originalTokens: z.number(), tokensSaved: z.number() };

export const recordEndpoints = {
  getOverview: endpoint({
    method: "GET",
    path: "/api/analytics/overview",
    summary: "Totals, a series over time and breakdowns, in the gateway's time zone",
    access: "open",
    query: filterSchema.extend({ range: z.enum(["today", "7d", "30d"]).default("today") }),
    response: z.object({
      /** Whether any request but the sample's was ever recorded, whatever the filter. */
      hasTraffic: z.boolean(),
      totals: z.object({ today: totalsSchema, "7d": totalsSchema, "30d": totalsSchema }),
      /** Over `range`, without gaps: by the hour for today, else by the day. */
      series: z.array(z.object({ start: z.number(), ...savingFields })),
      byAgent: breakdownSchema,
      byModel: breakdownSchema,
      byTechnique: breakdownSchema,
      /** Reply length over 30 days, with and without output styles. */
      replyTokens: z.object({ styled: replySchema, plain: replySchema }),
      /** What can be filtered by, most recent first. */
      projects: z.array(z.string()),
      agents: z.array(z.string()),
      conversations: z.array(
        z.object({ id: z.string(), agent: z.string(), project: z.string().nullable(), lastAt: z.number() }),
      ),
    }),
  }),
  getCompressionAnalytics: endpoint({
    method: "GET",
    path: "/api/analytics/compression",
    aliases: ["/api/context/analytics"],
    summary: "Savings by mode, engine, combo and provider",
    access: "open",
    query: z.object({ since: z.enum(["24h", "7d", "30d", "all"]).default("24h").catch("24h") }),
    response: z.object({
      totalRequests: z.number(),
      totalTokensSaved: z.number(),
      avgSavingsPct: z.number(),
      avgDurationMs: z.number(),
      byMode: z.record(z.string(), averagedSchema.extend({ skipped: z.number() })),
      byEngine: z.record(z.string(), averagedSchema),
      byCompressionCombo: z.record(z.string(), countedSchema),
      byProvider: z.record(z.string(), countedSchema),
      totalSkipped: z.number(),
      bySkipReason: z.record(z.string(), z.number()),
      realUsage: z.object({
        requestsWithReceipts: z.number(),
        promptTokens: z.number(),
        completionTokens: z.number(),
        cacheReadTokens: z.number(),
        cacheWriteTokens: z.number(),
        estimatedUsdSaved: z.number().nullable(),
      }),
    }),
  }),
  getEngineAnalytics: endpoint({
    method: "GET",
    path: "/api/context/analytics/engine",
    summary: "What one engine saved",
    access: "open",
    query: z.object({ engineId: z.string().min(1), days: daysSchema.default(7) }),
    response: z.object({
      engineId: z.string(),
      runs: z.number(),
      tokensSaved: z.number(),
      avgSavingsPercent: z.number(),
      days: z.number(),
    }),
  }),
  getOutputStats: endpoint({
    method: "GET",
    path: "/api/analytics/outputs",
    summary: "Tokens saved per filter, and the programs that cost most with no filter",
    access: "open",
    query: z.object({ days: daysSchema.default(30) }),
    response: z.object({
      days: z.number(),
      filters: z.array(z.object({ filter: z.string(), ...outputFields })),
      unfiltered: z.array(z.object({ program: z.string(), ...outputFields })),
    }),
  }),
  listRequests: endpoint({
    method: "GET",
    path: "/api/requests",
    summary: "Recorded requests, newest first",
    access: "open",
    query: filterSchema.extend({
      /** The `next` of the page before. */
      before: z.coerce.number<number>().int().optional(),
      limit: z.coerce.number<number>().int().min(1).max(1000).default(100),
    }),
    response: z.object({ requests: z.array(requestRecordSchema), next: z.number().nullable() }),
  }),
  getRequest: endpoint({
    method: "GET",
    path: "/api/requests/:id",
    summary: "One request with its changed segments",
    access: "token",
    params: z.object({ id: z.string() }),
    response: z.object({
      record: requestRecordSchema,
      /** Where the segments came from; `history` is redacted. */
      text: z.enum(["memory", "history", "gone"]),
      segments: z.array(segmentViewSchema),
    }),
  }),
  exportRequests: endpoint({
    method: "GET",
    path: "/api/export/requests",
    summary: "The recorded requests as CSV or JSON",
    access: "open",
    query: filterSchema.extend({ format: z.enum(["csv", "json"]) }),
    produces: "text/plain",
    response: z.string(),
  }),
  playSample: endpoint({
    method: "POST",
    path: "/api/sample",
    summary: "Play the bundled conversation through the pipeline, outside the totals",
    access: "open",
    response: z.object({ conversation: z.string(), requests: z.array(requestRecordSchema) }),
  }),
  eraseEverything: endpoint({
    method: "POST",
    path: "/api/erase",
    summary: "Erase every record, ledger entry, stored text and log; settings stay",
    access: "token",
    response: z.object({ ok: z.literal(true) }),
  }),
};
