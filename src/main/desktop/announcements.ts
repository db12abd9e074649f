import { basename } from "node:path";
import type { Shell } from "./shell.ts";
import { notify } from "./system/notify.ts";

/** What the user must hear of with the window closed. Each failure and each version of a filter file is told once. */
export function mountAnnouncements({ supervisor, state, window }: Shell): void {
  supervisor.on("notice", (title, body) => notify(title, body, () => window.show("/settings")));

  let lastProblem: string | null = null;
  const askedAbout = new Set<string>();
  state.on("change", () => {
    const { problem } = state.desktop;
    if (problem && problem !== lastProblem) notify("Pith is not running", problem, () => window.show());
    lastProblem = problem;

    for (const { path, project, sha256 } of state.snapshot?.pendingTrust ?? []) {
      if (askedAbout.has(path + sha256)) continue;
      askedAbout.add(path + sha256);
      const body = "They do nothing until you trust them. Click to see what they would hide.";
      notify(`${basename(project)} has its own filters`, body, () => window.show("/filters"));
    }
  });
}
