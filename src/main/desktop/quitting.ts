import { app, type BrowserWindow, dialog, powerMonitor } from "electron";
import { withTimeout } from "es-toolkit";
import type { Supervisor } from "./gateway/supervisor.ts";
import { agentsToRestart, IDLE_MS, isIdle, reconnectAgents, restartAdvice } from "./quit-plan.ts";
import { notify } from "./system/notify.ts";

const IDLE_CHECK_MS = 5000;
const ANSWER_MS = 2000;

/** However the app is ended, the gateway closes first: that is when agents' settings are restored. */
export function closeGatewayOnExit(supervisor: Supervisor, window: BrowserWindow): void {
  const exitOnceClosed = (event?: { preventDefault(): void }) => {
    event?.preventDefault();
    void supervisor.close().finally(() => app.exit());
  };
  // Electron turns SIGINT, SIGTERM and SIGHUP into this event.
  app.on("before-quit", exitOnceClosed);
  powerMonitor.on("shutdown", exitOnceClosed);
  window.on("query-session-end", exitOnceClosed).on("session-end", () => exitOnceClosed());
}

/** The user's own Quit, which may wait for the agents to finish. */
export class Quitting {
  readonly #supervisor: Supervisor;
  readonly #onChange: () => void;
  #idleCheck?: NodeJS.Timeout;

  constructor(supervisor: Supervisor, onChange: () => void) {
    this.#supervisor = supervisor;
    this.#onChange = onChange;
  }

  get waitingForIdle(): boolean {
    return this.#idleCheck !== undefined;
  }

  async request(): Promise<void> {
    // An attached gateway outlives the app.
    if (!this.#supervisor.state.hosted) return app.quit();
    if (this.waitingForIdle) return this.#quit();
    const [idle, agents] = await Promise.all([this.#isIdle(), this.#agents()]);
    if (idle && !agents.length) return app.quit();
    // Afterwards there is no tray or window to give this advice in.
    const advice = `Quitting restores their settings. ${restartAdvice(agents)}`;
    const offer = `Pith can keep forwarding until no request has come for ${IDLE_MS / 60_000} minutes.`;
    const buttons = [...(idle ? [] : ["Quit when idle"]), "Quit now", "Cancel"];
    const { response } = await dialog.showMessageBox({
      type: "question",
      title: "Quit Pith",
      message: idle ? "Agents have used Pith" : "Agents are using Pith",
      detail: idle ? advice : `${advice}\n\n${offer}`,
      buttons,
      cancelId: buttons.indexOf("Cancel"),
    });
    if (buttons[response] === "Quit now") app.quit();
    if (buttons[response] === "Quit when idle") {
      this.#idleCheck ??= setInterval(async () => (await this.#isIdle()) && this.#quit(), IDLE_CHECK_MS);
      this.#onChange();
      // An agent started from now on goes straight to its provider, and cannot prolong the wait.
      await this.#supervisor.client.call("releaseAgents");
    }
  }

  async cancel(): Promise<void> {
    clearInterval(this.#idleCheck);
    this.#idleCheck = undefined;
    this.#onChange();
    await reconnectAgents(this.#supervisor.client);
  }

  /** Repeats the advice that the user got on choosing to wait. */
  async #quit(): Promise<void> {
    const agents = await this.#agents();
    if (agents.length) notify("Pith has quit", restartAdvice(agents));
    app.quit();
  }

  /** A gateway that does not answer forwards nothing, and must not block quitting. */
  #isIdle(): Promise<boolean> {
    return withTimeout(() => isIdle(this.#supervisor.client), ANSWER_MS).catch(() => true);
  }

  #agents(): Promise<string[]> {
    return withTimeout(() => agentsToRestart(this.#supervisor.client), ANSWER_MS).catch(() => []);
  }
}
