import type { Profile } from "../profile.ts";

export const cline: Profile = {
  id: "cline",
  signature: /cline/i,
  instructingTool: /ask_?followup|attempt_completion/i,
  namedResult: /^\[(\w+)(?: for '(.*)'\] Result:\n?)?/,
};
