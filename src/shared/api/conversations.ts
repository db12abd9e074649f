import { z } from "zod";
import { requestRecordSchema } from "../record.ts";
import { endpoint } from "./endpoint.ts";
import { figuresSchema } from "./records.ts";

const summarySchema = figuresSchema.extend({
  id: z.string(),
  lastAt: z.number(),
  /** Of the latest request. */
  ...requestRecordSchema.pick({
    agent: true,
    project: true,
    model: true,
    mode: true,
    originalTokens: true,
    compressedTokens: true,
    watchOnly: true,
  }).shape,
  costUsd: z.number().nullable(),
  /** Some requests were priced as a relative of their model. */
  estimated: z.boolean(),
});
export type ConversationSummary = z.infer<typeof summarySchema>;

const callSchema = requestRecordSchema
  .pick({
    id: true,
    turn: true,
    originalTokens: true,
    compressedTokens: true,
    context: true,
    cacheMiss: true,
    misses: true,
  })
  .extend({
    /** What the misses cost. It is already taken off the saving. */
    missesUsd: z.number().optional(),
  });
export type ConversationCall = z.infer<typeof callSchema>;

const checkpointSchema = z.object({
  requestId: z.string(),
  turn: z.number(),
  reason: z.string(),
  ultraTier: requestRecordSchema.shape.ultraTier,
  tokensRemoved: z.number(),
  /** What the lost cache cost. The money is null with no price or no usage. */
  costUsd: z.number().nullable(),
  /** What the removed tokens would have cost since, as cache reads. */
  recoveredUsd: z.number().nullable(),
  /** After how many calls, its own included, it is paid for: 0 if it cost nothing, null if unknown or never. */
  paybackCalls: z.number().nullable(),
  /** The calls so far, its own included. */
  callsSince: z.number(),
});
export type Checkpoint = z.infer<typeof checkpointSchema>;

export const conversationEndpoints = {
  listConversations: endpoint({
    method: "GET",
    path: "/api/conversations",
    summary: "The 50 most recent conversations, newest first",
    access: "open",
    response: z.object({ conversations: z.array(summarySchema) }),
  }),
  getConversation: endpoint({
    method: "GET",
    path: "/api/conversations/:id",
    summary: "A conversation's size on each of its last 1,000 calls, and its checkpoints with their cost and payback",
    access: "open",
    params: z.object({ id: z.string().min(1) }),
    response: summarySchema.extend({ calls: z.array(callSchema), checkpoints: z.array(checkpointSchema) }),
  }),
};
