import { z } from "zod";
import { endpoint } from "./endpoint.ts";

export const SUBSCRIPTIONS = { claude: "Claude", chatgpt: "ChatGPT" } as const;
export type Subscription = keyof typeof SUBSCRIPTIONS;

const quotaWindowSchema = z.object({
  id: z.string(),
  subscription: z.enum(Object.keys(SUBSCRIPTIONS) as Subscription[]),
  /** Such as "Claude 5-hour window". Several accounts of one subscription are numbered. */
  name: z.string(),
  windowMinutes: z.number(),
  /** It can exceed 100. Null once the window has reset, until a reply tells its new use. */
  usedPercent: z.number().nullable(),
  resetsAt: z.number().nullable(),
  /** When a reply last told of it. */
  observedAt: z.number(),
  /** When the present pace would use it up, if that is before the reset. */
  reachesLimitAt: z.number().nullable(),
  /** It is used up, and replies go on as Claude's extra usage, which is billed. */
  billsExtra: z.boolean(),
});
export type QuotaWindow = z.infer<typeof quotaWindowSchema>;

const dailyLimitSchema = z.object({
  /** Null while there is no limit. */
  usd: z.number().nullable(),
  refuse: z.boolean(),
  spentUsd: z.number(),
  /** Today's billed requests that are not in `spentUsd`, for want of a price. */
  unpricedRequests: z.number(),
  reached: z.boolean(),
  resetsAt: z.number(),
});
export type DailyLimitView = z.infer<typeof dailyLimitSchema>;

/** Its id names one occasion, such as one threshold of one window until its reset. */
const alertSchema = z.object({ id: z.string(), title: z.string(), body: z.string(), route: z.string() });
export type Alert = z.infer<typeof alertSchema>;

export const limitEndpoints = {
  getQuota: endpoint({
    method: "GET",
    path: "/api/quota",
    summary: "The use and reset of each window of a Claude or ChatGPT subscription, as its last reply gave them",
    access: "open",
    response: z.object({ windows: z.array(quotaWindowSchema) }),
  }),
  getDailyLimit: endpoint({
    method: "GET",
    path: "/api/daily-limit",
    summary: "Today's spend on API keys, against the gateway setting `dailyLimit`",
    access: "open",
    response: dailyLimitSchema,
  }),
  listAlerts: endpoint({
    method: "GET",
    path: "/api/alerts",
    summary: "The windows that are nearly used up and a daily limit that is reached, and whether the user was told",
    access: "open",
    response: z.object({ alerts: z.array(alertSchema.extend({ told: z.boolean() })) }),
  }),
  markAlertTold: endpoint({
    method: "POST",
    path: "/api/alerts/told",
    summary: "Note that the user was told of an alert",
    access: "open",
    body: z.object({ id: z.string() }),
    response: z.object({ told: z.boolean() }),
  }),
};
