import { Notification } from "electron";

/** A notification that is collected loses its click handler. */
const showing = new Set<Notification>();

export function notify(title: string, body: string, onClick = () => {}): void {
  if (!Notification.isSupported()) return;
  const notification = new Notification({ title, body });
  showing.add(notification);
  notification.on("click", onClick).on("close", () => showing.delete(notification));
  notification.show();
}
