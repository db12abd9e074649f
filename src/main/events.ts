import type { GatewayEvent, Subject } from "../shared/api/events.ts";

export class Events {
  readonly #listeners = new Set<(event: GatewayEvent) => void>();

  /** Returns the function that stops listening. */
  listen(listener: (event: GatewayEvent) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  emit(event: GatewayEvent): void {
    for (const listener of this.#listeners) listener(event);
  }

  changed(subject: Subject): void {
    this.emit({ type: "changed", subject });
  }
}
