import { z } from "zod";
import { requestRecordSchema } from "../record.ts";
import { endpoint } from "./endpoint.ts";
import { figuresSchema, sessionFields } from "./records.ts";

const orderSchema = z.enum(["latest", "costliest"]);
export type SessionOrder = z.infer<typeof orderSchema>;

const summarySchema = figuresSchema.extend({
  id: z.string(),
  ...sessionFields.shape,
  /** Some requests have an estimated price or usage. */
  estimated: z.boolean(),
  subscription: z.boolean(),
  /** The conversation that the user is in, and the rest as of its latest request. */
  conversation: z.string(),
  ...requestRecordSchema.pick({ model: true, mode: true, watchOnly: true }).shape,
  /** When the provider drops it from its cache; sooner, perhaps, unless that is promised. */
  cacheUntil: z.number().nullable(),
  cachePromised: z.boolean(),
});
export type SessionSummary = z.infer<typeof summarySchema>;

const partSchema = figuresSchema.extend({
  ...requestRecordSchema.pick({ conversation: true, kind: true, model: true }).shape,
  lastAt: z.number(),
});
export type SessionPart = z.infer<typeof partSchema>;

const params = z.object({ id: z.string().min(1) });

export const sessionEndpoints = {
  listSessions: endpoint({
    method: "GET",
    path: "/api/sessions",
    summary: "Sessions with their spend and saving, the latest or the costliest first",
    access: "open",
    query: z.object({
      order: orderSchema.default("latest"),
      offset: z.coerce.number<number>().int().min(0).default(0),
      limit: z.coerce.number<number>().int().min(1).max(200).default(30),
    }),
    response: z.object({ sessions: z.array(summarySchema), more: z.boolean() }),
  }),
  getSession: endpoint({
    method: "GET",
    path: "/api/sessions/:id",
    summary: "One session's spend, saving, mode and cache",
    access: "open",
    params,
    response: summarySchema,
  }),
  getSessionParts: endpoint({
    method: "GET",
    path: "/api/sessions/:id/parts",
    summary: "A session's conversations, subagents, compactions and side calls, each with its cost, oldest first",
    access: "open",
    params,
    response: z.object({ parts: z.array(partSchema) }),
  }),
};
