import { z } from "zod";
import { AGENT_IDS } from "../agents.ts";
import { endpoint } from "./endpoint.ts";

export const agentIdSchema = z.enum(AGENT_IDS);

const faultSchema = z.object({ problem: z.string(), remedy: z.string() });
export type Fault = z.infer<typeof faultSchema>;

const agentStatusSchema = z.object({
  id: agentIdSchema,
  name: z.string(),
  /** Its command is on the PATH, or it has a config folder. */
  installed: z.boolean(),
  /** The user's choice, which outlasts a quit. */
  connected: z.boolean(),
  /** `waiting`: connected, with no request since. `broken`: its files do not match the user's choice. */
  state: z.enum(["disconnected", "waiting", "active", "broken"]),
  approveRecall: z.boolean(),
  /** Since the gateway started. */
  lastRequestAt: z.number().nullable(),
  /** The base URLs that it had before, where its requests still go. */
  upstreams: z.array(z.string()),
  faults: z.array(faultSchema),
});
export type AgentStatus = z.infer<typeof agentStatusSchema>;

const agentChangeSchema = z.object({
  files: z.array(
    z.object({
      path: z.string(),
      created: z.boolean(),
      /** Values are JSON text. `appended` means that `after` joins a list. */
      keys: z.array(
        z.object({ key: z.string(), before: z.string().nullable(), after: z.string(), appended: z.boolean() }),
      ),
    }),
  ),
  /** What works differently behind a custom base URL. */
  costs: z.array(z.string()),
  upstreams: z.array(z.string()),
  /** Whether the agent can call the recall tool. */
  hasRecall: z.boolean(),
  faults: z.array(faultSchema),
});
export type AgentChange = z.infer<typeof agentChangeSchema>;

const onAgent = { method: "POST", access: "token", params: z.object({ id: agentIdSchema }) } as const;
const choice = z.strictObject({ approveRecall: z.boolean().default(false) }).prefault({});
const agentList = z.object({ agents: z.array(agentStatusSchema) });

export const agentEndpoints = {
  listAgents: endpoint({
    method: "GET",
    path: "/api/agents",
    summary: "Each agent that Pith can connect, and its state",
    access: "token",
    response: agentList,
  }),
  previewAgent: endpoint({
    ...onAgent,
    path: "/api/agents/:id/preview",
    summary: "What connecting an agent would change and cost; nothing is written",
    body: choice,
    response: agentChangeSchema,
  }),
  connectAgent: endpoint({
    ...onAgent,
    path: "/api/agents/:id/connect",
    summary: "Point an agent's settings at the gateway",
    body: choice,
    response: agentStatusSchema,
  }),
  disconnectAgent: endpoint({
    ...onAgent,
    path: "/api/agents/:id/disconnect",
    summary: "Undo Pith's keys in an agent's settings",
    response: agentStatusSchema,
  }),
  releaseAgents: endpoint({
    method: "POST",
    path: "/api/agents/release",
    summary: "Restore every agent's settings ahead of a quit; they are connected again at the next start",
    access: "token",
    response: agentList,
  }),
};
