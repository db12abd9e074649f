import type { IncomingHttpHeaders } from "node:http";
import { RECALL_TOOL } from "../../compression/exemptions.ts";
import type { Prompt } from "../../dialects/dialect.ts";
import { asArray, asObject, asString } from "../../dialects/json.ts";
import { headerOf } from "./headers.ts";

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

export function callerOf(headers: IncomingHttpHeaders, prompt: Prompt, namedAgent?: string): Caller {
  const agent = namedAgent ?? agentOf(headers);
  const requestClass = `${headerOf(headers, "x-claude-code-request-class")} ${headerOf(headers, "x-codex-turn-metadata")}`;
  const last = prompt.segments.findLast(({ role }) => role !== "system");
  const sideCall =
    Boolean(prompt.compaction) ||
    /^(compaction|auxiliary) |"request_kind": ?"(compaction|prewarm)"/.test(requestClass) ||
    (ALWAYS_HAS_TOOLS.has(agent) && !prompt.tools.length) ||
    (last?.role === "user" && last.turn > 0 && COMPACTION_REQUEST.test(last.text));
  const recallTool = recallToolOf(prompt.tools) ?? deferredRecallOf(prompt);
  return { agent, project: projectOf(prompt), sideCall, recallTool };
}

function agentOf(headers: IncomingHttpHeaders): string {
  if (headers["x-claude-code-session-id"]) return "claude-code";
  if (headers["x-opencode-session-id"]) return "opencode";
  const names = ["user-agent", "originator", "x-title"].map((name) => headerOf(headers, name)).join(" ");
  return AGENTS.find(([, signature]) => signature.test(names))?.[0] ?? "other";
}

/** Only the opening counts: a tool result may hold any text, and the directory decides which filters run. */
function projectOf({ segments }: Prompt): string | undefined {
  for (const { text, turn } of segments) {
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
function deferredRecallOf({ segments }: Prompt): string | undefined {
  const listed = segments.some(({ role, text }) => role === "system" && /^- mcp__pith(:|$)/m.test(text));
  return listed ? `mcp__pith__${RECALL_TOOL}` : undefined;
}

const RECALL_IN_TEXT = new RegExp(`\\bmcp__pith__${RECALL_TOOL}\\b`);

/** Clients prefix an MCP tool's name, group tools under namespaces, or list them in a script tool's description. */
function recallToolOf(tools: readonly unknown[], depth = 0): string | undefined {
  for (const tool of tools.map(asObject)) {
    const name = asString(tool.name ?? asObject(tool.function).name);
    if (name.endsWith(RECALL_TOOL) && name.length <= 64) return name;
    const members = asArray(tool.tools ?? tool.functionDeclarations);
    const found = depth < 2 ? recallToolOf(members, depth + 1) : undefined;
    const scripted = name === "exec" ? RECALL_IN_TEXT.exec(asString(tool.description))?.[0] : undefined;
    if (found ?? scripted) return found ?? `tools.${scripted}`;
  }
  return undefined;
}
