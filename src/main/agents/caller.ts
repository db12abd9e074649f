import { type Headers, headerOf } from "../headers.ts";
import { MCP_RECALL_TOOL, RECALL_TOOL } from "../prompt/notes.ts";
import type { Prompt } from "../prompt/prompt.ts";
import { askProfiles, CONVENTIONS, isKnownAs } from "../reading/conventions.ts";
import { directoryOf } from "./directory.ts";

/** Who is calling, as far as the request shows. */
export interface Caller {
  agent: string;
  /** Its working directory, and the project that this belongs to. */
  folder?: string;
  project?: string;
  sideCall: boolean;
  recallTool?: string;
}

export function callerOf(headers: Headers, prompt: Prompt, namedAgent?: string): Caller {
  const agent = namedAgent ?? agentOf(headers);
  const last = prompt.items.findLast(({ role }) => role !== "system");
  const sideCall =
    Boolean(prompt.compaction) ||
    CONVENTIONS.some(({ sideCallHeader: header }) => header?.[1].test(headerOf(headers, header[0]))) ||
    (!prompt.head.tools.length && CONVENTIONS.some(({ id, alwaysHasTools }) => alwaysHasTools && id === agent)) ||
    (last?.role === "user" && last.turn > 0 && isKnownAs("compactionRequest", last.text));
  const folder = directoryOf(prompt);
  return { agent, folder, project: folder, sideCall, recallTool: recallToolOf(prompt) };
}

function agentOf(headers: Headers): string {
  const names = ["user-agent", "originator", "x-title"].map((name) => headerOf(headers, name)).join(" ");
  const bySession = CONVENTIONS.findLast(({ sessionHeader }) => sessionHeader && headers[sessionHeader]);
  return (bySession ?? CONVENTIONS.find(({ signature }) => signature?.test(names)))?.id ?? "other";
}

/** Clients prefix an MCP tool's name, hide it behind another tool, or leave it out of their definitions. */
function recallToolOf({ head, items }: Prompt): string | undefined {
  for (const tool of head.tools) {
    if (tool.name.endsWith(RECALL_TOOL) && tool.name.length <= 64) return tool.name;
    const hidden = askProfiles(({ recallIn }) => recallIn?.(tool));
    if (hidden) return hidden;
  }
  const messages = [...head.system, ...items].filter(({ role }) => role === "system");
  return messages.some(({ text }) => isKnownAs("deferredRecall", text)) ? MCP_RECALL_TOOL : undefined;
}
