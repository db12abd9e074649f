import type { Profile } from "../profile.ts";

export const opencode: Profile = {
  id: "opencode",
  signature: /opencode/i,
  sessionHeader: "x-opencode-session-id",
  alwaysHasTools: true,
  parentSession: (header) => header("x-opencode-parent-session-id"),
  wrappers: [
    {
      head: /^<path>.*<\/path>\n<type>file<\/type>\n<content>\n?/,
      foot: /(?:\n\n\(.*\))?\n<\/content>\s*$/,
      numberedBy: "client",
    },
    { head: /^<file>\n/, foot: /(?:\n\n\(.*\))?\n<\/file>\s*$/, numberedBy: "client" },
    { head: /^\.\.\.output truncated\.\.\.\n+.*\n+/ },
  ],
  harnessOpenings: [/Called the \w+ tool with/, /Instructions from: /],
};
