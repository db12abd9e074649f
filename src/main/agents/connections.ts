import { join } from "node:path";
import { z } from "zod";
import { AGENT_IDS, AGENTS, type AgentId } from "../../shared/agents.ts";
import type { Fault } from "../../shared/api/agents.ts";
import { AgentError, faultOf } from "./agent-error.ts";
import { readConfig, removeConfig, writeConfig } from "./config/files.ts";
import { type FileUndo, fileUndoSchema, undoEdits } from "./config/undo.ts";
import type { Env } from "./connector.ts";
import { type Draft, draftConnection } from "./draft.ts";
import type { Target } from "./setup.ts";

const connectionSchema = z.object({
  /** The user's choice. The files are restored while the gateway is stopped. */
  wanted: z.boolean().default(false),
  approveRecall: z.boolean().default(false),
  connectedAt: z.number().default(0),
  /** Outlasts a disconnect: an agent that is still running must not have its key sent elsewhere. */
  routes: z.record(z.string(), z.string().optional()).default({}),
  applied: z.array(fileUndoSchema).default([]),
});
export type Connection = z.infer<typeof connectionSchema>;

function restoreFile(undo: FileUndo): void {
  const text = readConfig(undo.file);
  const restored = undoEdits(undo, text);
  if (restored === undefined) removeConfig(undo.file, undo.createdFolders ?? []);
  else if (restored !== text) writeConfig(undo.file, restored);
}

/** Connects and disconnects agents. All state is in files, so that it works with the gateway down. */
export class Connections {
  readonly env: Env;
  readonly #dataDir: string;

  constructor(dataDir: string, env: Env) {
    this.#dataDir = dataDir;
    this.env = env;
  }

  get(id: AgentId): Connection {
    const file = this.#fileOf(id);
    const text = readConfig(file) ?? "{}";
    try {
      return connectionSchema.parse(JSON.parse(text));
    } catch {
      throw new AgentError(
        `The undo record ${file} is damaged.`,
        "Delete it, then connect and disconnect the agent to clear Pith's base URL.",
      );
    }
  }

  draft(id: AgentId, target: Target, approveRecall: boolean): Draft {
    return draftConnection(id, { env: this.env, target, approveRecall, applied: this.get(id).applied });
  }

  connect(id: AgentId, target: Target, approveRecall: boolean): void {
    // Drafting first means that a refusal leaves a working connection as it is.
    this.draft(id, target, approveRecall);
    this.restore(id);
    const { files, routes } = this.draft(id, target, approveRecall);
    // The record goes first, so that a crash cannot leave an edit with no way back.
    this.#update(id, { approveRecall, routes, applied: files.map(({ undo }) => undo) });
    try {
      for (const { undo, text } of files) writeConfig(undo.file, text);
    } catch (error) {
      this.restore(id);
      throw error;
    }
    this.#update(id, { wanted: true, connectedAt: Date.now() });
  }

  disconnect(id: AgentId): void {
    if (this.get(id).wanted) this.#update(id, { wanted: false });
    this.restore(id);
  }

  /** Takes Pith's keys out and keeps the user's choice. A file that fails stays in the record, for another try. */
  restore(id: AgentId): void {
    const { applied } = this.get(id);
    if (!applied.length) return;
    const failures: { undo: FileUndo; error: unknown }[] = [];
    for (const undo of applied.toReversed()) {
      try {
        restoreFile(undo);
      } catch (error) {
        failures.unshift({ undo, error });
      }
    }
    this.#update(id, { applied: failures.map(({ undo }) => undo) });
    if (failures[0]) throw failures[0].error;
  }

  restoreAll(): Fault[] {
    return faultsOfEach((id) => this.restore(id));
  }

  /** Points the chosen agents at the gateway as it listens now, whatever a crash or another port left behind. */
  reconnectAll(target: Target): Fault[] {
    return faultsOfEach((id) => {
      const { wanted, approveRecall, routes } = this.get(id);
      this.restore(id);
      if (!wanted) return;
      // The URL may come from a variable that this start lacks, and its key must not go to the default provider.
      const found: Connection["routes"] = this.draft(id, target, approveRecall).routes;
      const [, lost] = Object.entries(routes).find(([family, url]) => url && !found[family]) ?? [];
      if (lost) {
        throw new AgentError(
          `${AGENTS[id].name} was not connected again, since its base URL ${lost} is no longer set where Pith looks.`,
          `If that is as it should be, run \`pith connect ${id}\`.`,
        );
      }
      this.connect(id, target, approveRecall);
    });
  }

  #fileOf(id: AgentId): string {
    return join(this.#dataDir, "agents", `${id}.json`);
  }

  #update(id: AgentId, change: Partial<Connection>): void {
    writeConfig(this.#fileOf(id), JSON.stringify({ ...this.get(id), ...change }, null, 2));
  }
}

function faultsOfEach(act: (id: AgentId) => void): Fault[] {
  return AGENT_IDS.flatMap((id) => {
    try {
      act(id);
      return [];
    } catch (error) {
      return [faultOf(error)];
    }
  });
}
