import { type Advisor, featuresOf, serverAt, serversIn } from "../advisor.ts";
import { AgentError } from "../agent-error.ts";
import type { Edit } from "../config/undo.ts";
import type { Setup } from "../connector.ts";
import { isOn, settingsFile, variablesWith } from "./settings.ts";

/** Each serves one thing that the user asks for by name. */
const FEATURES = [
  { tools: ["Workflow"], loses: "scripted runs of many subagents" },
  { tools: ["ScheduleWakeup"], loses: "/loop without an interval" },
  { tools: ["ReportFindings"], loses: "a code review's findings as a list in the app" },
  { tools: ["ListAgents"], serves: ["SendMessage"], loses: "finding teammates and other sessions to message" },
  { tools: ["CronCreate", "CronDelete", "CronList"], loses: "scheduled prompts, and /loop" },
  { tools: ["EnterWorktree", "ExitWorktree"], loses: "moving to a git worktree in mid-session" },
];

const LIFETIMES = {
  main: { key: "promptCacheTtl", variable: "CLAUDE_CODE_PROMPT_CACHE_TTL" },
  subagent: { key: "subagentPromptCacheTtl", variable: "CLAUDE_CODE_SUBAGENT_PROMPT_CACHE_TTL" },
};
const FORCES_FIVE = "FORCE_PROMPT_CACHING_5M";

/** A bare name takes the tool, or all of a server's, out of the prompt. */
const deny = ({ env }: Setup, value: string): Edit => ({
  file: settingsFile(env),
  path: ["permissions", "deny"],
  value,
  append: true,
});

export const claudeCode: Advisor = {
  instructionFiles:
    /(?<=\n\n)Contents of (?<name>[^\n]{1,1024}?) \([^\n()]{1,200}\):\n\n(?<text>.*?)(?=\n\nContents of [^\n]{1,1200}\):\n\n|<\/system-reminder>|$)/gs,
  skills: {
    list: /The following skills are available for use with the Skill tool:\n\n.*?(?=\n\n|$)/s,
    entry: /\n- (?<name>[\w.:-]+?)(?=: |\n|$).*?(?=\n- |$)/gs,
  },

  features: (setup) => featuresOf(FEATURES, (tool) => deny(setup, tool)),

  // The server "ide" is its own link to the editor.
  servers: (setup, tools) =>
    serversIn(tools)
      .filter((name) => name !== "ide")
      .map((name) => serverAt(name, `mcp__${name}__`, [deny(setup, `mcp__${name}`)])),

  lifetime(setup, kind, value) {
    const { key, variable } = LIFETIMES[kind];
    const read = (name: string) => variablesWith(setup)(name) ?? setup.env[name];
    const outranking = isOn(read(FORCES_FIVE)) ? FORCES_FIVE : read(variable) && variable;
    if (outranking) throw new AgentError(`${outranking} is set, and outranks ${key}.`, `Unset ${outranking}.`);
    return [{ file: settingsFile(setup.env), path: [key], value }];
  },
};
