import { EventEmitter } from "node:events";
import { isEqual } from "es-toolkit";
import type { DesktopMessage } from "../../shared/bridge.ts";

/**
 * The one way to tell the user something. A notification may fail or go unnoticed, so a message also stays in the tray
 * and the window until the user has opened or dismissed it.
 */
export class Messages extends EventEmitter<{ told: [DesktopMessage]; change: [] }> {
  readonly #unseen = new Map<string, DesktopMessage>();
  readonly #told = new Map<string, DesktopMessage>();

  get unseen(): DesktopMessage[] {
    return [...this.#unseen.values()];
  }

  /** Replaces what was said under its id. The same words are told once, so a state may be told at every reading. */
  tell(message: DesktopMessage): void {
    if (isEqual(this.#told.get(message.id), message)) return;
    this.#told.set(message.id, message);
    this.#unseen.set(message.id, message);
    this.emit("change");
    this.emit("told", message);
  }

  /** For what happened again: told even if the words are the same. */
  retell(message: DesktopMessage): void {
    this.#told.delete(message.id);
    this.tell(message);
  }

  markSeen(id: string): void {
    if (this.#unseen.delete(id)) this.emit("change");
  }

  /** It no longer holds, and would be news if it came back. */
  withdraw(id: string): void {
    this.#told.delete(id);
    this.markSeen(id);
  }
}
