import { EventEmitter } from "node:events";
import type { DesktopState } from "../../shared/bridge.ts";
import type { Supervisor } from "./gateway/supervisor.ts";
import { Messages } from "./messages.ts";
import type { LoginItem } from "./system/autostart-file.ts";
import type { Snapshot } from "./tray/snapshot.ts";
import { feedSnapshots, type Reading } from "./tray/snapshot-feed.ts";

/** The one state that the tray and the window both show. */
export class ShellState extends EventEmitter<{ change: [] }> {
  readonly messages = new Messages();
  readonly refresh: () => Promise<void>;
  readonly #supervisor: Supervisor;
  readonly #loginItem: LoginItem;
  #reading: Reading = {};

  constructor(supervisor: Supervisor, loginItem: LoginItem) {
    super();
    this.#supervisor = supervisor;
    this.#loginItem = loginItem;
    this.messages.on("change", () => this.emit("change"));
    this.refresh = feedSnapshots(supervisor, (reading) => {
      this.#reading = reading;
      this.emit("change");
    });
  }

  get desktop(): DesktopState {
    const { problem } = this.#reading;
    const own = { startAtLogin: this.#loginItem.isOn(), messages: this.messages.unseen };
    return { ...this.#supervisor.state, ...(problem && { gateway: "failed", problem }), ...own };
  }

  get snapshot(): Snapshot | undefined {
    return this.#reading.snapshot;
  }

  setStartAtLogin(on: boolean): void {
    this.#loginItem.set(on);
    this.emit("change");
  }
}
