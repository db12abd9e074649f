import { create } from "zustand";
import type { GatewayEvent, Subject } from "../../shared/api/events.ts";
import type { DesktopState } from "../../shared/bridge.ts";
import { navigate } from "./route.ts";
import { bridge, client } from "./transport.ts";

export const call = client.call;

let lastChange: Promise<unknown> = Promise.resolve();

/** Calls that are under way together may arrive in either order, and an earlier choice would then undo a later one. */
export function inTurn<Result>(change: () => Promise<Result>): Promise<Result> {
  const result = lastChange.then(change);
  lastChange = result.catch(() => {});
  return result;
}

interface GatewayState {
  connection: "starting" | "running" | "failed";
  /** Null in a browser. */
  desktop: DesktopState | null;
}

export const useGateway = create<GatewayState>(() => ({ connection: "starting", desktop: null }));

const listeners = new Set<(event: GatewayEvent) => void>();

export function onEvent(listener: (event: GatewayEvent) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Calls `stale` when one of the subjects changes, and after a reconnect, since events are not replayed. */
export function onStale(subjects: readonly Subject[], stale: () => void): () => void {
  const stops = [
    onEvent((event) => subjects.includes(event.type === "request" ? "records" : event.subject) && stale()),
    useGateway.subscribe((now, before) => now.connection === "running" && before.connection !== "running" && stale()),
  ];
  return () => {
    for (const stop of stops) stop();
  };
}

export function connect(): void {
  client.subscribe(
    (event) => {
      for (const listener of listeners) listener(event);
    },
    (connected) => useGateway.setState({ connection: connected ? "running" : "failed" }),
  );
  const show = (desktop: DesktopState) => useGateway.setState({ desktop, connection: desktop.gateway });
  bridge?.onState(show);
  bridge?.getState().then(show);
  bridge?.onNavigate(navigate);
}

/** The address that agents are pointed at. */
export const useGatewayUrl = (): string => useGateway(({ desktop }) => desktop?.url ?? location.origin);
