import { type Headers, headerOf } from "../headers.ts";
import { MCP_RECALL_TOOL, RECALL_TOOL } from "../prompt/notes.ts";
import type { Prompt } from "../prompt/prompt.ts";
import { askProfiles, CONVENTIONS, isKnownAs } from "../reading/conventions.ts";

/** Who is calling, as far as the request shows. */
export interface Caller {
  agent: string;
  project?: string;
  sideCall: boolean;
  recallTool?: string;
}

const WORKING_DIRECTORY = CONVENTIONS.flatMap(({ workingDirectory = [] }) => workingDirectory);

export function callerOf(headers: Headers, prompt: Prompt, namedAgent?: string): Caller {
  const agent = namedAgent ?? agentOf(headers);
  const last = prompt.items.findLast(({ role }) => role !== "system");
  const sideCall =
    Boolean(prompt.compaction) ||
    CONVENTIONS.some(({ sideCallHeader: header }) => header?.[1].test(headerOf(headers, header[0]))) ||
    (!prompt.head.tools.length && CONVENTIONS.some(({ id, alwaysHasTools }) => alwaysHasTools && id === agent)) ||
    (last?.role === "user" && last.turn > 0 && isKnownAs("compactionRequest", last.text));
  return { agent, project: projectOf(prompt), sideCall, recallTool: recallToolOf(prompt) };
}

function agentOf(headers: Headers): string {
  const names = ["user-agent", "originator", "x-title"].map((name) => headerOf(headers, name)).join(" ");
  const bySession = CONVENTIONS.findLast(({ sessionHeader }) => sessionHeader && headers[sessionHeader]);
  return (bySession ?? CONVENTIONS.find(({ signature }) => signature?.test(names)))?.id ?? "other";
}

/** Only the opening counts: a tool result may hold any text, and the directory decides which filters run. */
function projectOf({ head, items }: Prompt): string | undefined {
  for (const { text, turn } of [...head.system, ...items]) {
    if (turn > 0) break;
    for (const pattern of WORKING_DIRECTORY) {
      const directory = pattern.exec(text)?.[1]?.trim();
      // A match shares memory with the text that it was cut from, and a record outlives the request.
      if (directory && /^(\/|[a-z]:[\\/])/i.test(directory)) return structuredClone(directory);
    }
  }
  return undefined;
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
