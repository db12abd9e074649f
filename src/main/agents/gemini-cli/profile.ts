import type { Profile } from "../profile.ts";

export const geminiCli: Profile = {
  id: "gemini-cli",
  signature: /gemini-?cli/i,
  alwaysHasTools: true,
  workingDirectory: [/Workspace Directories:\**\s{1,16}- ([^\n]{1,1024})/, /working in the directory: ([^\n]{1,1024})/],
  instructionFile: /^GEMINI\.md$/,
  wrappers: [
    {
      head: /^<untrusted_context>\n(?:Output: )?/,
      foot: /(?:\nExit Code: (?<code>-?\d+))?(?:\n(?:Signal|Background PIDs|Process Group PGID): .*)*\n<\/untrusted_context>\s*$/,
    },
  ],
  harnessOpenings: [/--- Conte(?:nt|xt) from/, /This is the Gemini CLI/],
};
