import type { Profile } from "../profile.ts";

export const pi: Profile = {
  id: "pi",
  wrappers: [{ head: /^/, foot: /\n\n(?:Command exited with code (?<code>\d+)|\[Showing lines .*\])$/ }],
};
