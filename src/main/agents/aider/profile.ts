import type { Profile } from "../profile.ts";

export const aider: Profile = { id: "aider", signature: /aider|litellm/i };
