import { asObject } from "../dialects/json.ts";
import type { ToolCall } from "../prompt/item.ts";
import type { Edit } from "./config/undo.ts";
import type { Setup } from "./connector.ts";

/** Tools that are switched off together: an MCP server's, or those of a feature that the agent works without. */
export interface Toolset {
  name: string;
  /** For a feature, what the user gives up with it. */
  loses?: string;
  /** By its name, after its namespace and "__" if it has one. A call of any such tool keeps the whole set. */
  owns(tool: string): boolean;
  /** Other tools whose use shows that it is wanted. */
  serves?: string[];
  /** Empty if it is defined where Pith does not write. */
  edits: Edit[];
}

export type Lifetime = "5m" | "1h";

/** What an agent's head is made of, and the settings that make it cheaper. */
export interface Advisor {
  /** Each match has the groups `name` and `text`. */
  instructionFiles?: RegExp;
  /** Each match of `entry` within the first `list` has the group `name`. */
  skills?: { list: RegExp; entry: RegExp };
  /** Tools that a call uses beside the one that it names. */
  calledIn?(call: ToolCall): string[];
  /** Only what is listed here is ever offered, so a built-in tool that Pith does not know is safe. */
  features?(setup: Setup): Toolset[];
  /** The servers that these tools come from. A tool belongs to the first that owns it. */
  servers(setup: Setup, tools: string[], projects: string[]): Toolset[];
  /** Throws if something outranks the setting. */
  lifetime?(setup: Setup, kind: "main" | "subagent", lifetime: Lifetime): Edit[];
}

export const serverAt = (name: string, prefix: string, edits: Edit[] = []): Toolset => ({
  name,
  owns: (tool) => tool.startsWith(prefix),
  edits,
});

type Feature = Pick<Toolset, "loses" | "serves"> & { tools: string[] };

/** Features whose tools are each switched off by name. */
export const featuresOf = (features: Feature[], switchOff: (tool: string) => Edit): Toolset[] =>
  features.map(({ tools, ...feature }) => ({
    ...feature,
    name: tools.join(", "),
    owns: (tool) => tools.includes(tool),
    edits: tools.map(switchOff),
  }));

/** For tools that call others, by a name or from a script. */
export const mcpToolsIn =
  (...callers: string[]) =>
  ({ name, input }: ToolCall): string[] =>
    (callers.includes(name) && JSON.stringify(input ?? "").match(/mcp__[\w-]+/g)) || [];

/** The servers that tools' names give away. */
export const serversIn = (tools: string[], pattern = /^mcp__(.+?)__/): string[] => [
  ...new Set(tools.flatMap((tool) => pattern.exec(tool)?.[1] ?? [])),
];

/** So that the server `git` does not claim the tools of `git_hub`. */
export const longestFirst = (names: string[]): string[] => names.toSorted((a, b) => b.length - a.length);

/** The servers under a settings file's `mcpServers`. */
export const serversListedIn = ({ peek }: Setup, file: string): string[] =>
  longestFirst(Object.keys(asObject(peek(file, "mcpServers"))));

export const SKILLS_IN_XML = {
  list: /<available_skills>.*?(?:<\/available_skills>|$)/s,
  entry: /<skill>\s*<name>\n?(?<name>[^<\n]+)\n?<\/name>.*?(?:<\/skill>|$)/gs,
};

/** For an agent whose settings Pith does not know. */
export const ANY_AGENT: Advisor = {
  skills: SKILLS_IN_XML,
  servers: (_setup, tools) => serversIn(tools).map((name) => serverAt(name, `mcp__${name}__`)),
};
