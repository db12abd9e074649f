import { EventEmitter } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { type Client, createClient } from "../../../shared/api/client.ts";
import type { GatewayEvent } from "../../../shared/api/events.ts";
import type { DesktopMessage, DesktopState } from "../../../shared/bridge.ts";
import { gatewayToJoin, gatewayUrl } from "../../data-dir.ts";
import type { HostOrder } from "../../gateway/host-worker.ts";
import { isPortFree } from "../../gateway/loopback.ts";
import { lastPort } from "../../last-port.ts";
import { type HostedGateway, hostGateway, restoreStrandedAgents } from "./hosted.ts";

const MAX_RESTARTS = 3;
const RESTART_WINDOW_MS = 60_000;
const MOVE_WAIT_MS = 60_000;
const MOVE_POLL_MS = 250;

export type GatewayState = Omit<DesktopState, "startAtLogin" | "messages">;

interface Signals {
  state: [GatewayState];
  event: [GatewayEvent];
  /** Something that the user must hear of even with the window closed. */
  notice: [DesktopMessage];
}

/** Keeps the app joined to a gateway: the one that already answers, or else one that it hosts and restarts. */
export class Supervisor extends EventEmitter<Signals> {
  state: GatewayState;
  client: Client;
  #order: HostOrder;
  readonly #env: NodeJS.ProcessEnv;
  #hosted?: HostedGateway;
  #unsubscribe?: () => void;
  #deaths: number[] = [];
  #queue: Promise<void> = Promise.resolve();
  #closed = false;

  constructor(order: HostOrder, env: NodeJS.ProcessEnv) {
    super();
    this.#order = order;
    this.#env = env;
    const url = gatewayUrl(order.port ?? lastPort(order.dataDir));
    this.state = { gateway: "starting", problem: null, hosted: false, url };
    this.client = createClient({ url });
  }

  /** Starts, or starts again. A port given here is saved, and replaces the flag's. */
  start(port?: number): Promise<void> {
    this.#deaths = [];
    if (port) this.#order = { ...this.#order, port: undefined };
    return this.#inTurn(async () => {
      await this.#leave();
      const found = await gatewayToJoin(this.#order.dataDir, port ?? this.#order.port);
      if (found) await this.#join(found);
      else await this.#host(port);
    });
  }

  /** Stops a hosted gateway for good; an attached one runs on. */
  async close(): Promise<void> {
    this.#closed = true;
    await this.#queue;
    await this.#leave();
    if (this.state.hosted) await restoreStrandedAgents(this.#order.dataDir, this.#env);
  }

  #inTurn(change: () => Promise<void>): Promise<void> {
    this.#queue = this.#queue
      .then(() => (this.#closed ? undefined : change()))
      .catch((error: Error) => this.#set({ gateway: "failed", problem: error.message }));
    return this.#queue;
  }

  #set(change: Partial<GatewayState>): void {
    this.state = { ...this.state, ...change };
    this.emit("state", this.state);
  }

  async #leave(): Promise<void> {
    this.#unsubscribe?.();
    this.#set({ gateway: "starting", problem: null });
    await this.#hosted?.stop();
    this.#hosted = undefined;
  }

  async #host(savePort?: number): Promise<void> {
    this.#set({ hosted: true });
    this.#hosted = await hostGateway({ ...this.#order, savePort }, this.#env, (cause) => this.#revive(cause));
    // "Any free port" is drawn once: agents hold the address.
    if (this.#order.port === 0) this.#order = { ...this.#order, port: this.#hosted.port };
    await this.#join(this.#hosted);
  }

  /** Resolves once the state tells whether events flow. */
  #join({ url, token }: { url: string; token?: string }): Promise<void> {
    const hosted = Boolean(this.#hosted);
    const silent = `The gateway at ${url} has stopped. Run \`pith serve\` again, or start the gateway from this app.`;
    this.client = createClient({ url, token });
    return new Promise((resolve) => {
      this.#unsubscribe = this.client.subscribe(
        (event) => {
          this.emit("event", event);
          if (event.type !== "changed" || event.subject !== "gateway" || !hosted) return;
          // It fails only when the gateway has died, and the restart takes the saved port anyway.
          this.#followSavedPort().catch(() => {});
        },
        (connected) => {
          // A hosted gateway's death is heard from its thread.
          const gateway = connected ? "running" : hosted ? "starting" : "failed";
          if (gateway !== this.state.gateway) {
            this.#set({ gateway, hosted, url, problem: gateway === "failed" ? silent : null });
          }
          resolve();
        },
      );
    });
  }

  #revive(cause: string): void {
    const now = Date.now();
    this.#deaths = [...this.#deaths.filter((at) => now - at < RESTART_WINDOW_MS), now];
    void this.#inTurn(async () => {
      await this.#leave();
      if (this.#deaths.length <= MAX_RESTARTS) return this.#host();
      throw new Error(
        `The gateway keeps stopping (${cause}). Start it again, or run \`pith disconnect\` to send agents to their providers.`,
      );
    });
  }

  async #followSavedPort(): Promise<void> {
    const hosted = this.#hosted;
    const saved = await this.client.call("getGatewaySettings");
    const { port } = saved.settings;
    if (!hosted || port === hosted.port || saved.pinned.includes("port")) return;
    if (!(await isPortFree(port))) {
      // Left saved, it would fail the next start.
      await this.client.call("putGatewaySettings", { body: { port: hosted.port } });
      const body = `Pith stays at ${hosted.url}. Choose another port in Settings.`;
      this.emit("notice", { id: "taken port", title: `Port ${port} is not free`, body, route: "/settings" });
      return;
    }
    await this.#repliesEnded();
    await this.#inTurn(async () => {
      if (this.#hosted !== hosted) return;
      await this.#leave();
      await this.#host();
      const body = "Restart your agents so that they use the new address.";
      this.emit("notice", { id: "address", title: `Pith moved to ${this.state.url}`, body, route: "/agents" });
    });
  }

  async #repliesEnded(): Promise<void> {
    for (const giveUpAt = Date.now() + MOVE_WAIT_MS; Date.now() < giveUpAt; await sleep(MOVE_POLL_MS)) {
      const status = await this.client.call("getStatus").catch(() => undefined);
      if (!status?.activeRequests) return;
    }
  }
}
