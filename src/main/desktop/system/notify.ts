import { Notification } from "electron";

/** A notification that is collected loses its click handler. */
const showing = new Set<Notification>();

/** It may never be seen, as in an unsigned macOS build. What matters goes through `Messages`. */
export function notify(title: string, body: string, onClick = () => {}): void {
  if (!Notification.isSupported()) return;
  const notification = new Notification({ title, body });
  showing.add(notification);
  const release = () => showing.delete(notification);
  notification.on("click", onClick).on("close", release).on("failed", release);
  notification.show();
}
