import type { Profile } from "../profile.ts";

export const pi: Profile = {
  id: "pi",
  signature: /^pi[/ ]/,
  introduction: /^You are an? (?:\w+ )?coding assistant \w+ inside pi,/,
  alwaysHasTools: true,
  compactionRequest: /Create a structured context checkpoint summary/,
  summaryOpening: /^The conversation history before this point was compacted/,
  // The last one: instruction files come before it.
  environment: /^<cwd>\n([^\n]{1,1024})\n<\/cwd>(?![\s\S]*^<cwd>$)/m,
  wrappers: [
    {
      head: /^/,
      foot: /(?:\n\n(?:\[(?:Showing l|\d+ more lines in file|\S+ (?:\w+ )?limit reached|Some lines truncated).*\]|Command (?:exited with code (?<code>\d+)|timed out after .*)))+$/,
    },
  ],
  statusLine: /^Command timed out after /,
  harnessOpenings: [/The conversation history before this point was compacted|The following is a summary of a branch/],
};
