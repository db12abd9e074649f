import { basename } from "node:path";
import type { Shell } from "./shell.ts";
import { notify } from "./system/notify.ts";

/** Notifications, which only draw the eye: all that they say is in the tray and the window too. */
export function mountAnnouncements({ supervisor, state, window }: Shell): void {
  supervisor.on("notice", (message) => state.messages.retell(message));
  state.messages.on("told", ({ title, body, route }) => {
    notify(title, body, () => window.show(route));
    void window.bringWithinReach();
  });

  // These two are states, with places of their own for as long as they last. Each failure and each version of a filter
  // file is announced once.
  let lastProblem: string | null = null;
  const askedAbout = new Set<string>();
  state.on("change", () => {
    const { problem } = state.desktop;
    if (problem && problem !== lastProblem) {
      notify("Pith is not running", problem, () => window.show());
      void window.bringWithinReach();
    }
    lastProblem = problem;

    for (const { path, project, sha256 } of state.snapshot?.pendingTrust ?? []) {
      if (askedAbout.has(path + sha256)) continue;
      askedAbout.add(path + sha256);
      const body = "They do nothing until you trust them. Click to see what they would hide.";
      notify(`${basename(project)} has its own filters`, body, () => window.show("/filters"));
    }
  });
}
