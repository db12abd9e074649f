import type { Profile } from "../profile.ts";

export const claudeCode: Profile = {
  id: "claude-code",
  signature: /claude-(cli|code)/i,
  sessionHeader: "x-claude-code-session-id",
  alwaysHasTools: true,
  kindHeaders: [
    ["compaction", "x-claude-code-request-class", /^compaction( |$)/],
    ["side", "x-claude-code-request-class", /^auxiliary( |$)/],
    ["subagent", "x-claude-code-agent-id", /./],
  ],
  summaryOpening: /^This session is being continued from/,
  environment: /^# Environment\n(?:.{0,200}\n){0,3}? - Primary working directory: ([^\n]{1,1024})/m,
  environmentInResult: "<system-reminder>\n# Environment\n",
  numberingTool: /^(?:Read|Edit|MultiEdit)$/,
  instructionFile: /^CLAUDE\.md$/,
  isPoll: ({ name }) => name === "BashOutput" || name === "TaskOutput",
  wrappers: [
    { head: /^(?:Error: )?Exit code (?<code>\d+)\n/ },
    { head: /^<persisted-output>\n.*\n\nPreview .*\n/, foot: /\n(?:\.\.\.\n)?<\/persisted-output>\s*$/ },
  ],
  intervention: /^The user (?:doesn't want|rejected|said)|^User (?:has|rejected)/,
  notice: /^<task-notification>|^Stop hook feedback:/,
  harnessOpenings: [
    /Base directory for this skill|Contents of \S+|Implement the following plan:/,
    /This session is being continued from|Your task is to create a detailed summary/,
    /\w+ hook feedback:|Caveat: The messages below/,
  ],
  // The expansion of a slash command ends with its arguments.
  harnessMark: /\n\nARGUMENTS: /,
};
