import type { Shell } from "./shell.ts";

/** Tells the gateway's alerts that are news, and withdraws those that no longer hold. */
export function mountAlerts({ supervisor, state }: Pick<Shell, "supervisor" | "state">): void {
  const standing = new Set<string>();
  // Telling and withdrawing are changes too, so `standing` is updated before either.
  state.on("change", () => {
    const alerts = state.snapshot?.alerts;
    if (!alerts) return;
    for (const id of standing) {
      if (alerts.some((alert) => alert.id === id)) continue;
      standing.delete(id);
      state.messages.withdraw(id);
    }
    for (const { told, ...message } of alerts) {
      if (told || standing.has(message.id)) continue;
      standing.add(message.id);
      state.messages.tell(message);
      // If this fails, the worst is one more message after a restart.
      supervisor.client.call("markAlertTold", { body: { id: message.id } }).catch(() => {});
    }
  });
}
