// Loaded into Electron before the app. It keeps what the app hands to the system, which no test can see on screen.
const { basename } = require("node:path");
const { Notification, Tray } = require("electron");

globalThis.seen = { notifications: [] };

function watch(method, keep) {
  const original = Tray.prototype[method];
  Tray.prototype[method] = function (value) {
    keep(value);
    return original.call(this, value);
  };
}
watch("setContextMenu", (menu) => Object.assign(globalThis.seen, { menu }));
watch("setImage", (file) => Object.assign(globalThis.seen, { icon: basename(file) }));

// A bare X server has no notification service.
Notification.isSupported = () => true;
Notification.prototype.show = function () {
  globalThis.seen.notifications.push(this);
};
