import type { ToolCall } from "../prompt/item.ts";
import type { Tool } from "../prompt/prompt.ts";

/** A result without the text around it, and its exit status. */
export type Output = { text: string; code?: unknown; numberedBy?: "client" };

/** What an agent's requests look like. Many carry no name, so all but the first seven fields apply whoever calls. */
export interface Profile {
  id: string;
  /** In its User-Agent, Originator or X-Title header. */
  signature?: RegExp;
  /** Opens its system prompt, for when its headers name nothing, or another agent. */
  introduction?: RegExp;
  sessionHeader?: string;
  /** A request of its own without tools is a side call. */
  alwaysHasTools?: true;
  /** So is one with this tool alone, which only gives the answer a shape. */
  answerTool?: string;
  /** In its subagents' system prompts. */
  subagentRules?: string;
  /** Headers that mark a kind of call. */
  kindHeaders?: [kind: "subagent" | "compaction" | "side", name: string, value: RegExp][];
  /** The session that began this one, where a subagent has an id of its own. */
  parentSession?(header: (name: string) => string): string | false;
  compactionRequest?: RegExp;
  /** Opens the summary that stands for a compacted history. */
  summaryOpening?: RegExp;
  /** Each captures the directory: in a conversation's opening, and in a block that the client repeats after compacting. */
  workingDirectory?: RegExp[];
  environment?: RegExp;
  /** Opens that block where it is added to a tool's result. */
  environmentInResult?: string;
  /** How to call the recall tool, if it hides behind this one. */
  recallIn?(tool: Tool): string | false;
  /** A system message that offers the recall tool by naming only its server. */
  deferredRecall?: RegExp;

  /** The usual name of each tool whose own does not say that it reads, searches or edits. */
  usualNames?: Record<string, string>;
  /** Names of tools that number a file's lines; that return the user's words or rules; that run another agent. */
  numberingTool?: RegExp;
  instructingTool?: RegExp;
  reportingTool?: RegExp;
  instructionFile?: RegExp;
  /** Whether a call asks a running command for its new output, and which command. */
  isPoll?(call: ToolCall): boolean;
  sessionOf?(call: ToolCall): string | undefined;
  /** Captures that command's id in the start of a result, or in its end. */
  runningAs?: RegExp;
  /** A line of a wrapper that says how a command ended, or that it still runs. */
  statusLine?: RegExp;
  /** The commands that a call written as a program runs, or else the kind of its result. */
  readScript?(tool: string, script: string): { commandLine: string; hidesEffects: boolean } | "file" | "other" | false;

  /** The foot is tried on the end of a result. The group `code` of either pattern is the exit status. */
  wrappers?: { head: RegExp; foot?: RegExp; numberedBy?: "client" }[];
  /** For tools whose wrapper no pattern can open. A string is wrapper text. */
  results?: { tool: RegExp; open(text: string, mayBeFile: boolean, script: string): (string | Output)[] };
  /** Opens a result in which the user speaks. */
  intervention?: RegExp;
  /** Opens a message in the user's place that wakes the agent to go on with its task. */
  notice?: RegExp;
  /** Open a result that comes as the user's message; the second captures the tool, and its subject if it has one. */
  observation?: RegExp;
  namedResult?: RegExp;
  /** Text of its own in a user's message runs from one of these lines to the end, or fills a message with the mark. */
  harnessOpenings?: RegExp[];
  harnessMark?: RegExp;
}
