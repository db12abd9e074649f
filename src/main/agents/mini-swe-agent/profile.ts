import type { Profile } from "../profile.ts";

export const miniSweAgent: Profile = {
  id: "mini-swe-agent",
  wrappers: [
    { head: /^<returncode>(?<code>-?\d+)<\/returncode>\n<output>\n/, foot: /<\/output>\s*$/ },
    { head: /^<returncode>(?<code>-?\d+)<\/returncode>\n/ },
  ],
  observation: /^<returncode>/,
};
