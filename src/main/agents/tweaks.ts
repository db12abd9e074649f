import { hash } from "node:crypto";
import { groupBy } from "es-toolkit";
import { AGENTS, type AgentId } from "../../shared/agents.ts";
import type { AdviceChange } from "../../shared/api/advice.ts";
import { AgentError } from "./agent-error.ts";
import { readConfig, writeConfig } from "./config/files.ts";
import { applyEdits, type Edit } from "./config/undo.ts";
import type { Connections } from "./connections.ts";
import { describeFile } from "./draft.ts";
import type { Tweak } from "./tweak.ts";

/** The edits worked out in full, with nothing written yet. */
export function draftTweak(id: AgentId, edits: Edit[]) {
  const files = Object.entries(groupBy(edits, ({ file }) => file))
    .map(([file, own]) => applyEdits(file, readConfig(file), own))
    .filter(({ undo }) => undo.keys.length);
  const { name } = AGENTS[id];
  if (!files.length) {
    const remedy = `Restart ${name}. If that changes nothing, a project's settings outrank yours.`;
    throw new AgentError(`${name}'s settings already say so.`, remedy);
  }
  const shown = files.map(({ undo }) => describeFile(undo));
  const change: AdviceChange = { files: shown, digest: hash("sha256", JSON.stringify(shown)) };
  return { files, change };
}

export function applyTweak(
  connections: Connections,
  id: AgentId,
  { edits, digest, ...tweak }: Omit<Tweak, "files"> & { edits: Edit[]; digest?: string },
): AdviceChange {
  const { files, change } = draftTweak(id, edits);
  if (digest !== undefined && digest !== change.digest) {
    throw new AgentError(
      `The change to ${AGENTS[id].name}'s settings is no longer the preview's.`,
      "Look at the new one.",
    );
  }
  // The record goes first, so that a crash cannot leave an edit with no way back.
  const tweaks = [...connections.get(id).tweaks, { ...tweak, files: files.map(({ undo }) => undo) }];
  connections.update(id, { tweaks });
  try {
    for (const { undo, text } of files) writeConfig(undo.file, text);
  } catch (error) {
    undoTweak(connections, id, tweak.id);
    throw error;
  }
  return change;
}

export function undoTweak(connections: Connections, id: AgentId, tweakId: string): void {
  const isIt = (tweak: Tweak) => tweak.id === tweakId;
  for (const undo of connections.get(id).tweaks.find(isIt)?.files ?? []) connections.takeOut(id, undo);
  connections.update(id, { tweaks: connections.get(id).tweaks.filter((tweak) => !isIt(tweak)) });
}
