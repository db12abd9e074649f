import { z } from "zod";
import { cacheMissSchema, chargeSchema, requestRecordSchema, segmentViewSchema } from "../record.ts";
import { worthSchema } from "./advice.ts";
import { endpoint } from "./endpoint.ts";

const filterSchema = z.object({
  project: z.string().optional(),
  agent: z.string().optional(),
  conversation: z.string().optional(),
});
export type RecordFilter = z.infer<typeof filterSchema>;

export const RANGES = { today: "Today", "7d": "7 days", "30d": "30 days", month: "This month" } as const;
export type Range = keyof typeof RANGES;
const rangeSchema = z.enum(Object.keys(RANGES) as Range[]);
/** With no range, all that is kept. */
const selectionSchema = filterSchema.extend({ range: rangeSchema.optional() });

export const GROUPINGS = ["day", "month", "project", "agent", "model", "session"] as const;
export type Grouping = (typeof GROUPINGS)[number];

/** The saving is net. Money is null when none of the requests has a price. */
const savingFields = { requests: z.number(), tokensSaved: z.number(), savedUsd: z.number().nullable() };

export const figuresSchema = z.object({
  ...savingFields,
  spentUsd: z.number().nullable(),
  billedTokens: z.number(),
  /** Of what the invoice would have been without Pith, over the requests whose spend is known. */
  savedPercent: z.number().nullable(),
  /** Billed requests that `spentUsd` leaves out: they have no price, or are from before spend was recorded. */
  unknownSpendRequests: z.number(),
});
export type Figures = z.infer<typeof figuresSchema>;

const totalsSchema = figuresSchema.extend({
  originalTokens: z.number(),
  costUsd: z.number().nullable(),
  /** Requests at an estimated price, with estimated usage, and with no price at all. */
  estimatedRequests: z.number(),
  estimatedUsageRequests: z.number(),
  unpricedRequests: z.number(),
  /** Requests that were refused or failed, and those under a subscription login. */
  unbilledRequests: z.number(),
  subscriptionRequests: z.number(),
  /** The share of reported prompt tokens that were cache reads, from 0 to 1. */
  cacheHitRate: z.number().nullable(),
  avgDurationMs: z.number().nullable(),
  /** What the requests forwarded in watch-only mode would have saved. It is no part of the savings above. */
  watchOnly: z.object({ ...savingFields, originalTokens: z.number() }),
});
export type Totals = z.infer<typeof totalsSchema>;

const breakdownSchema = z.array(figuresSchema.extend({ name: z.string() }));
export const sessionFields = z.object({ agent: z.string(), project: z.string().nullable(), lastAt: z.number() });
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
    query: filterSchema.extend({ range: rangeSchema.default("today") }),
    response: z.object({
      /** Whether any request but the sample's was ever recorded, whatever the filter. */
      hasTraffic: z.boolean(),
      totals: z.record(rangeSchema, totalsSchema),
      /** Over `range`, without gaps: by the hour for today, else by the day. */
      series: z.array(figuresSchema.extend({ start: z.number() })),
      /** Costliest first. Requests with no project are under an empty name. */
      byProject: breakdownSchema,
      byAgent: breakdownSchema,
      byModel: breakdownSchema,
      byCharge: z.array(chargeSchema),
      /** What lost caches cost, over reading them. It is part of the spend. */
      byCacheMiss: z.array(cacheMissSchema.omit({ pauseMs: true }).extend({ requests: z.number() })),
      /** What applied advice saved over `range`, beside the totals. Null if it bore on no request. */
      advised: worthSchema.nullable(),
      byTechnique: z.array(z.object({ name: z.string(), ...savingFields })),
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
  getSpend: endpoint({
    method: "GET",
    path: "/api/analytics/spend",
    summary: "What was spent and saved by day, month, project, agent, model or session",
    access: "open",
    query: selectionSchema.omit({ conversation: true }).extend({ by: z.enum(GROUPINGS).default("day") }),
    response: z.object({
      by: z.enum(GROUPINGS),
      /** A session's row also says whose it is. */
      rows: z.array(breakdownSchema.element.extend(sessionFields.partial().shape)),
      total: totalsSchema,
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
    query: selectionSchema.extend({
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
    summary: "The requests behind the totals, as CSV or JSON",
    access: "open",
    query: selectionSchema.extend({ format: z.enum(["csv", "json"]) }),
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
