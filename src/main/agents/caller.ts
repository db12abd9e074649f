import type { CallKind } from "../../shared/record.ts";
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
  kind: CallKind;
  /** The agent's own ids for its session, and for the one that began it. */
  session?: string;
  parentSession?: string;
  recallTool?: string;
}

const SESSION_HEADERS = [
  ...CONVENTIONS.flatMap(({ sessionHeader }) => sessionHeader ?? []),
  "session-id",
  "session_id",
  "x-session-id",
];

const asId = (text?: string) => (text && /^[\w.:-]{1,128}$/.test(text) ? text : undefined);

export function callerOf(headers: Headers, prompt: Prompt, namedAgent?: string): Caller {
  const agent = namedAgent ?? agentOf(headers, prompt);
  const header = (name: string) => headerOf(headers, name);
  const session = asId(SESSION_HEADERS.map(header).find(Boolean));
  const parentSession = asId(askProfiles((profile) => profile.parentSession?.(header)));
  const kind = kindOf(header, prompt, agent) ?? (parentSession ? "subagent" : "main");
  const folder = directoryOf(prompt, agent);
  return { agent, folder, project: folder, kind, session, parentSession, recallTool: recallToolOf(prompt) };
}

function kindOf(header: (name: string) => string, prompt: Prompt, agent: string): CallKind | undefined {
  const marked = askProfiles(({ kindHeaders }) =>
    kindHeaders?.find(([, name, value]) => value.test(header(name))),
  )?.[0];
  const { alwaysHasTools, answerTool, subagentRules } = CONVENTIONS.find(({ id }) => id === agent) ?? {};
  const lacksTools = alwaysHasTools && prompt.head.tools.every(({ name }) => name === answerTool);
  if (prompt.compaction) return "compaction";
  const last = prompt.items.findLast(({ role }) => role !== "system");
  const mayCompact = marked !== "side" && last?.role === "user" && (last.turn > 0 || lacksTools);
  if (marked === "compaction" || (mayCompact && isKnownAs("compactionRequest", last.text))) return "compaction";
  if (lacksTools) return "side";
  return subagentRules && systemOf(prompt).some(({ text }) => text.includes(subagentRules)) ? "subagent" : marked;
}

const systemOf = ({ head, items }: Prompt) =>
  [...head.system, ...items.slice(0, 1)].filter(({ role }) => role === "system");

function agentOf(headers: Headers, prompt: Prompt): string {
  const names = ["user-agent", "originator", "x-title"].map((name) => headerOf(headers, name)).join(" ");
  const bySession = CONVENTIONS.findLast(({ sessionHeader }) => sessionHeader && headers[sessionHeader]);
  const system = systemOf(prompt);
  const introduced = CONVENTIONS.find(({ introduction }) => system.some(({ text }) => introduction?.test(text)));
  return (bySession ?? introduced ?? CONVENTIONS.find(({ signature }) => signature?.test(names)))?.id ?? "other";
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
