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
  /**
   * Of a connected agent: `waiting` for its first request at this address; `idle`, with none since the gateway started;
   * `paused` while the gateway is stopped; `bypassed` if some requests go past Pith; `broken` if its files do not match
   * the user's choice, or it cannot be connected.
   */
  state: z.enum(["disconnected", "waiting", "idle", "active", "paused", "bypassed", "broken"]),
  /** The call that would put a broken one right, if one would. */
  mend: z.enum(["connect", "disconnect"]).nullable(),
  approveRecall: z.boolean(),
  statusLine: z.boolean(),
  /** Both since the gateway started: whether a call has come by its connection, and its last request by any way. */
  heard: z.boolean(),
  lastRequestAt: z.number().nullable(),
  /** The base URLs that it had before, where its requests still go. */
  upstreams: z.array(z.string()),
  faults: z.array(faultSchema),
});
export type AgentStatus = z.infer<typeof agentStatusSchema>;

export const agentChangeSchema = z.object({
  files: z.array(
    z.object({
      path: z.string(),
      created: z.boolean(),
      /** It is then readable only by its owner. */
      holdsSecret: z.boolean(),
      /** Values are JSON text. `appended` means that `after` joins a list. */
      keys: z.array(
        z.object({ key: z.string(), before: z.string().nullable(), after: z.string(), appended: z.boolean() }),
      ),
    }),
  ),
  /** Of the keys and upstreams that are shown. */
  digest: z.string(),
  /** What works differently behind a custom base URL. */
  costs: z.array(z.string()),
  upstreams: z.array(z.string()),
  /** Whether the agent can call the recall tool. */
  hasRecall: z.boolean(),
  /** It needs no approval for that. */
  recallsUnasked: z.boolean().optional(),
  /** Whether it can show `pith statusline`, and has no status line of its own. */
  offersStatusLine: z.boolean(),
  faults: z.array(faultSchema),
});
export type AgentChange = z.infer<typeof agentChangeSchema>;

const onAgent = { method: "POST", access: "token", params: z.object({ id: agentIdSchema }) } as const;

/** What a shell says of a web proxy. */
const hosts = z.string().max(32_768).optional();
export const shellSchema = z.strictObject({ proxied: z.boolean(), NO_PROXY: hosts, no_proxy: hosts });
export type Shell = z.infer<typeof shellSchema>;

const choice = z
  .strictObject({
    approveRecall: z.boolean().default(false),
    /** Sets `pith statusline` up, where that is offered. */
    statusLine: z.boolean().optional(),
    /** The preview's. Connecting is refused if it would now change something else. */
    digest: z.string().optional(),
    /** The caller's, whose exemptions are kept too. */
    shell: shellSchema.optional(),
  })
  .prefault({});
export type Choice = z.infer<typeof choice>;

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
  getRun: endpoint({
    method: "GET",
    path: "/api/runs/:id",
    summary: "How many calls have come from one `pith run`",
    access: "token",
    params: z.object({ id: z.string() }),
    response: z.object({ calls: z.number() }),
  }),
  getSecret: endpoint({
    method: "GET",
    path: "/api/secret",
    summary: "The secret that lets a caller spend the keys of added providers",
    access: "token",
    response: z.object({ secret: z.string() }),
  }),
  releaseAgents: endpoint({
    method: "POST",
    path: "/api/agents/release",
    summary: "Restore every agent's settings ahead of a quit; they are connected again at the next start",
    access: "token",
    response: agentList,
  }),
};
