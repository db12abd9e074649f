import type { Profile } from "../profile.ts";

export const continueDev: Profile = { id: "continue", signature: /continue/i };
