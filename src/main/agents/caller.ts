import { RECALL_TOOL } from "../compression/exemptions.ts";
import { asObject, asString } from "../dialects/json.ts";
import { type Headers, headerOf } from "../headers.ts";
import type { Prompt, Tool } from "../prompt/prompt.ts";

/** Who is calling, as far as the request shows. */
export interface Caller {
  agent: string;
  project?: string;
  sideCall: boolean;
  recallTool?: string;
}

const AGENTS: [id: string, signature: RegExp][] = [
  ["opencode", /opencode/i],
  ["claude-code", /claude-(cli|code)/i],
  ["codex", /codex/i],
  ["gemini-cli", /gemini-?cli/i],
  ["aider", /aider|litellm/i],
  ["cline", /cline/i],
  ["continue", /continue/i],
];
/** Agents whose every working turn has tools. */
const ALWAYS_HAS_TOOLS = new Set(["claude-code", "codex", "opencode", "gemini-cli"]);

const WORKING_DIRECTORY = [
  /^[ \t-]{0,8}(?:Primary w|Current w|W)orking directory: +([^\n]{1,1024})/m,
  /<cwd>([^<\n]{1,1024})<\/cwd>/,
  /Workspace Directories:\**\s{1,16}- ([^\n]{1,1024})/,
  /working in the directory: ([^\n]{1,1024})/,
];
const COMPACTION_REQUEST =
  /detailed summary of the conversation|context checkpoint compaction|summar(y of|i[sz]e) (the|this|our) conversation/i;

export function callerOf(headers: Headers, prompt: Prompt, namedAgent?: string): Caller {
  const agent = namedAgent ?? agentOf(headers);
  const requestClass = `${headerOf(headers, "x-claude-code-request-class")} ${headerOf(headers, "x-codex-turn-metadata")}`;
  const last = prompt.items.findLast(({ role }) => role !== "system");
  const sideCall =
    Boolean(prompt.compaction) ||
    /^(compaction|auxiliary) |"request_kind": ?"(compaction|prewarm)"/.test(requestClass) ||
    (ALWAYS_HAS_TOOLS.has(agent) && !prompt.head.tools.length) ||
    (last?.role === "user" && last.turn > 0 && COMPACTION_REQUEST.test(last.text));
  const recallTool = recallToolOf(prompt.head.tools) ?? deferredRecallOf(prompt);
  return { agent, project: projectOf(prompt), sideCall, recallTool };
}

function agentOf(headers: Headers): string {
  if (headers["x-claude-code-session-id"]) return "claude-code";
  if (headers["x-opencode-session-id"]) return "opencode";
  const names = ["user-agent", "originator", "x-title"].map((name) => headerOf(headers, name)).join(" ");
  return AGENTS.find(([, signature]) => signature.test(names))?.[0] ?? "other";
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

/** Codex leaves MCP tools out of its definitions, and lists only their servers, in a developer message. */
function deferredRecallOf({ head, items }: Prompt): string | undefined {
  const listed = [...head.system, ...items].some(
    ({ role, text }) => role === "system" && /^- mcp__pith(:|$)/m.test(text),
  );
  return listed ? `mcp__pith__${RECALL_TOOL}` : undefined;
}

const RECALL_IN_TEXT = new RegExp(`\\bmcp__pith__${RECALL_TOOL}\\b`);

/** Clients prefix an MCP tool's name, group tools under namespaces, or list them in a script tool's description. */
function recallToolOf(tools: readonly Tool[]): string | undefined {
  for (const { name, definition } of tools) {
    if (name.endsWith(RECALL_TOOL) && name.length <= 64) return name;
    const scripted = name === "exec" ? RECALL_IN_TEXT.exec(asString(asObject(definition).description))?.[0] : undefined;
    if (scripted) return `tools.${scripted}`;
  }
  return undefined;
}
