import { z } from "zod";
import { agentChangeSchema } from "./agents.ts";
import { endpoint } from "./endpoint.ts";

/** `usd` is null with no price. Under a `subscription` it is the API equivalent, and the tokens are what counts. */
export const worthSchema = z.object({ usd: z.number().nullable(), tokens: z.number(), subscription: z.boolean() });
export type Worth = z.infer<typeof worthSchema>;

const itemSchema = z.object({
  id: z.string(),
  kind: z.enum(["tools", "server", "lifetime", "instructions", "skills", "cacheMiss", "filter", "mode"]),
  title: z.string(),
  evidence: z.string(),
  /** What the user gives up, or can do by hand. Commands are in backticks. */
  remedy: z.string(),
  /** Heaviest first, with their tokens in each request. */
  parts: z.array(z.object({ name: z.string(), tokens: z.number(), loses: z.string().optional() })),
  /** Whether `perMonth` is what following it would save, or what its subject costs in all. */
  effect: z.enum(["saves", "costs"]),
  perMonth: worthSchema,
  /** Pith can change the agent's settings for it. */
  canApply: z.boolean(),
  /** The dashboard's page for acting on it. */
  route: z.string().optional(),
});
export type AdviceItem = z.infer<typeof itemSchema>;

const appliedSchema = z.object({
  id: z.string(),
  title: z.string(),
  at: z.number(),
  files: agentChangeSchema.shape.files,
  /** False once something else has changed one of its keys. */
  holds: z.boolean(),
  /** The requests that have come with the change, and what it saved on them. That can be negative. */
  requests: z.number(),
  saved: worthSchema,
});
export type AppliedAdvice = z.infer<typeof appliedSchema>;

const lifetimeSchema = z.enum(["5m", "1h"]);

const reportSchema = z.object({
  /** The traffic that was judged. An agent with fewer than `sessionsNeeded` gets no advice. */
  days: z.number(),
  agents: z.array(z.object({ agent: z.string(), sessions: z.number() })),
  sessionsNeeded: z.number(),
  /** Most money first, then most tokens. */
  items: z.array(itemSchema),
  applied: z.array(appliedSchema),
  /** What the prompts would have cost under each lifetime, also where the one in use is the cheaper. */
  lifetimes: z.array(
    z.object({
      agent: z.string(),
      kind: z.enum(["main", "subagent"]),
      current: lifetimeSchema,
      cheaper: lifetimeSchema,
      costs: z.record(lifetimeSchema, worthSchema),
    }),
  ),
});
export type AdviceReport = z.infer<typeof reportSchema>;

const changeSchema = agentChangeSchema.pick({ files: true, digest: true });
export type AdviceChange = z.infer<typeof changeSchema>;

const choiceSchema = z
  .strictObject({
    /** The names of parts to leave on. */
    keep: z.array(z.string()).default([]),
    /** The preview's. Applying is refused if it would now change something else. */
    digest: z.string().optional(),
  })
  .prefault({});
export type AdviceChoice = z.infer<typeof choiceSchema>;

const onItem = { method: "POST", access: "token", params: z.object({ id: z.string() }) } as const;

export const adviceEndpoints = {
  getAdvice: endpoint({
    method: "GET",
    path: "/api/advice",
    summary: "What the traffic of the last 30 days shows could cost less, and what applied advice has saved",
    access: "token",
    response: reportSchema,
  }),
  previewAdvice: endpoint({
    ...onItem,
    path: "/api/advice/:id/preview",
    summary: "What applying an item would change in an agent's settings; nothing is written",
    body: choiceSchema,
    response: changeSchema,
  }),
  applyAdvice: endpoint({
    ...onItem,
    path: "/api/advice/:id/apply",
    summary: "Change an agent's settings as an item advises",
    body: choiceSchema,
    response: changeSchema,
  }),
  undoAdvice: endpoint({
    ...onItem,
    path: "/api/advice/:id/undo",
    summary: "Take an applied item's keys out of the agent's settings",
    response: z.object({ ok: z.literal(true) }),
  }),
  takeAdviceNews: endpoint({
    method: "POST",
    path: "/api/advice/news",
    summary: "The best item, the first time that one is worth a notification; null before and ever after",
    access: "token",
    response: z.object({ item: itemSchema.nullable() }),
  }),
};
