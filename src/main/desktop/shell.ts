import type { Supervisor } from "./gateway/supervisor.ts";
import type { ShellState } from "./shell-state.ts";
import type { DashboardWindow } from "./window/dashboard-window.ts";

/** What every part of the desktop app is given. */
export interface Shell {
  supervisor: Supervisor;
  state: ShellState;
  window: DashboardWindow;
  dataDir: string;
  env: NodeJS.ProcessEnv;
}
