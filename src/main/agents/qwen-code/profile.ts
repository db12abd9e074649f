import type { Profile } from "../profile.ts";

export const qwenCode: Profile = {
  id: "qwen-code",
  signature: /qwen-?code/i,
  // At a custom base URL it gives Anthropic's API the User-Agent of Claude Code.
  introduction: /^You are Qwen Code\b/,
  alwaysHasTools: true,
  answerTool: "respond_in_schema",
  subagentRules: "\n - You operate in non-interactive mode: do not ask",
  compactionRequest: /produce the <state_snapshot> XML/,
  summaryOpening: /^<state_snapshot>/,
  environment:
    /^This is the Qwen Code\.[\s\S]{0,400}?working in the (?:directory: |following directories:\s{1,8}- )([^\n]{1,1024})/m,
  instructionFile: /^QWEN\.md$/,
  wrappers: [
    {
      head: /^(?:Tool output was too large and has been truncated\.\n(?:.*\n){1,6}?)?Command: [\s\S]*?\nDirectory: .*\nOutput: /,
      foot: /(?:\nError: \(none\))?\nExit Code: (?:(?<code>-?\d+)|\(none\))\nSignal: .*\nProcess Group PGID: .*(?:\n\n[\s\S]*)?$/,
    },
    { head: /^(?:The file: .* has been updated\. )?Showing lines \d+-\d+ of \d+ .*\n\n---\n\n/ },
    { head: /^Found \d+ (?:match|matches|file\(s\)) .*:\n---\n/ },
  ],
  statusLine: /^Signal: [^(]/,
  harnessOpenings: [/<state_snapshot>/],
};
