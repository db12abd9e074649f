import { hash } from "node:crypto";
import { join } from "node:path";
import { z } from "zod";
import { AGENT_IDS, AGENTS, type AgentId } from "../../shared/agents.ts";
import { type AgentChange, type Choice, type Fault, type Shell, shellSchema } from "../../shared/api/agents.ts";
import { secretsIn } from "../secret.ts";
import { AgentError, faultOf } from "./agent-error.ts";
import { sameData } from "./config/document.ts";
import { modeOf, ownerOnly, readConfig, removeConfig, writeConfig } from "./config/files.ts";
import { undoAmong } from "./config/layers.ts";
import { type FileUndo, fileUndoSchema } from "./config/undo.ts";
import type { Env } from "./connector.ts";
import { type Draft, draftConnection } from "./draft.ts";
import type { Target } from "./setup.ts";
import { tweakSchema } from "./tweak.ts";
import { shellOf } from "./web-proxy.ts";

const connectionSchema = z.object({
  /** The user's choice. The files are restored while the gateway is stopped. */
  wanted: z.boolean().default(false),
  approveRecall: z.boolean().default(false),
  statusLine: z.boolean().default(false),
  /** The mark of the address at which a request last came by this connection. */
  reached: z.string().optional(),
  /** What the gateway, and `pith connect` if that was used, knew of a web proxy. */
  shells: z.object({ gateway: shellSchema, command: shellSchema }).partial().default({}),
  /** Outlasts a disconnect: an agent that is still running must not have its key sent elsewhere. */
  routes: z.record(z.string(), z.string().optional()).default({}),
  leads: z.array(z.object({ family: z.string(), upstream: z.string().optional() })).optional(),
  applied: z.array(fileUndoSchema).default([]),
  /** These stay through a disconnect or a quit. */
  tweaks: z.array(tweakSchema).default([]),
});
export type Connection = z.infer<typeof connectionSchema>;

/** Changes with the base URL, which a running agent does not follow. */
export const markOf = ({ url, secret }: Target): string => hash("sha256", url + secret);

const lostUrl = (id: AgentId, url: string) =>
  `${AGENTS[id].name}'s own base URL ${url} is no longer set where Pith looks`;

export const heldBack = (id: AgentId, url: string): AgentError =>
  new AgentError(
    `${lostUrl(id, url)}, so it is not connected again: its key would go to the default provider.`,
    "Set that URL again and restart Pith. If you have left it for good, disconnect the agent, then connect it.",
  );

function restoreFile(undo: FileUndo, others: FileUndo[]): Map<FileUndo, FileUndo> {
  const { file, mode } = undo;
  const text = readConfig(file);
  const { text: restored, renewed } = undoAmong(undo, others, text);
  if (restored === undefined) removeConfig(file, undo.createdFolders ?? []);
  else if (mode && modeOf(file) === ownerOnly(mode) && !secretsIn(restored).length) writeConfig(file, restored, mode);
  else if (restored !== text) writeConfig(file, restored);
  return renewed;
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
        "If the agent had a base URL of its own, put that back. Then delete the record, and connect the agent again.",
      );
    }
  }

  /** `shells` are those that the agent may be started from: by default this one, and those of its last connection. */
  draft(id: AgentId, target: Target, { approveRecall, statusLine }: Choice, shells?: Shell[]): Draft {
    const {
      applied,
      routes,
      leads = Object.entries(routes).map(([family, upstream]) => ({ family, upstream })),
    } = this.get(id);
    const known = shells ?? [shellOf(this.env), ...Object.values(this.get(id).shells)];
    return draftConnection(id, { env: this.env, target, approveRecall, statusLine, applied, shells: known }, leads);
  }

  /** What connecting would change, and what the user should know first. Throws if it would be refused. */
  preview(id: AgentId, target: Target, choice: Choice): AgentChange {
    const { change, lost, bypassesIn, knownFolders } = this.#checkedDraft(id, target, choice);
    const remedy = "If its key is still for that URL, set the URL again first.";
    const warning = lost ? [{ problem: `${lostUrl(id, lost)}: its key will go to the default provider.`, remedy }] : [];
    return { ...change, faults: [...warning, ...change.faults, ...bypassesIn(knownFolders() ?? [])] };
  }

  connect(id: AgentId, target: Target, choice: Choice): void {
    this.#apply(id, target, choice);
    this.update(id, { wanted: true, reached: undefined });
  }

  disconnect(id: AgentId): void {
    if (this.get(id).wanted) this.update(id, { wanted: false, shells: {} });
    this.restore(id);
  }

  noteReached(id: AgentId, target: Target): void {
    const { wanted, reached } = this.get(id);
    if (wanted && reached !== markOf(target)) this.update(id, { reached: markOf(target) });
  }

  /** Takes Pith's keys out and keeps the user's choice. A file that fails stays in the record, for another try. */
  restore(id: AgentId): void {
    const { applied } = this.get(id);
    if (!applied.length) return;
    const failures: { undo: FileUndo; error: unknown }[] = [];
    for (const undo of applied.toReversed()) {
      try {
        this.takeOut(id, undo);
      } catch (error) {
        failures.unshift({ undo, error });
      }
    }
    this.update(id, { applied: failures.map(({ undo }) => undo) });
    if (failures[0]) throw failures[0].error;
  }

  /** Takes one change out of its file, and keeps the way back from the others that are in it. */
  takeOut(id: AgentId, undo: FileUndo): void {
    const { applied, tweaks } = this.get(id);
    const others = [...applied, ...tweaks.flatMap(({ files }) => files)].filter((other) => !sameData(other, undo));
    const renewed = restoreFile(undo, others);
    if (!renewed.size) return;
    const renew = (files: FileUndo[]) => files.map((file) => renewed.get(file) ?? file);
    this.update(id, { applied: renew(applied), tweaks: tweaks.map((one) => ({ ...one, files: renew(one.files) })) });
  }

  restoreAll(): Fault[] {
    return faultsOfEach((id) => this.restore(id));
  }

  /** Points the chosen agents at the gateway as it listens now, whatever a crash or another port left behind. */
  reconnectAll(target: Target): Fault[] {
    return faultsOfEach((id) => {
      const { wanted, approveRecall, statusLine } = this.get(id);
      this.restore(id);
      if (wanted) this.#apply(id, target, { approveRecall, statusLine });
    });
  }

  #shellsFor(id: AgentId, { shell = this.get(id).shells.command }: Choice): Connection["shells"] {
    return { gateway: shellOf(this.env), ...(shell && { command: shell }) };
  }

  #checkedDraft(id: AgentId, target: Target, choice: Choice): Draft {
    const draft = this.draft(id, target, choice, Object.values(this.#shellsFor(id, choice)));
    if (draft.lost && this.get(id).wanted) throw heldBack(id, draft.lost);
    return draft;
  }

  #apply(id: AgentId, target: Target, choice: Choice): void {
    // Drafting first means that a refusal leaves a working connection as it is.
    const { digest } = this.#checkedDraft(id, target, choice).change;
    if (choice.digest !== undefined && choice.digest !== digest) {
      throw new AgentError(`${AGENTS[id].name}'s settings have changed since the preview.`, "Look at the new one.");
    }
    this.restore(id);
    const { files, routes, leads } = this.#checkedDraft(id, target, choice);
    // The record goes first, so that a crash cannot leave an edit with no way back.
    const applied = files.map(({ undo }) => undo);
    this.update(id, {
      approveRecall: choice.approveRecall,
      statusLine: choice.statusLine,
      shells: this.#shellsFor(id, choice),
      routes,
      leads,
      applied,
    });
    try {
      for (const { undo, text } of files) writeConfig(undo.file, text, undo.mode && ownerOnly(undo.mode));
    } catch (error) {
      this.restore(id);
      throw error;
    }
  }

  #fileOf(id: AgentId): string {
    return join(this.#dataDir, "agents", `${id}.json`);
  }

  update(id: AgentId, change: Partial<Connection>): void {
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
