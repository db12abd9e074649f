import type { ServerResponse } from "node:http";
import type { Api } from "../api/api.ts";
import { type Address, addressOf } from "./address.ts";
import { Exchange, type ProxyServices } from "./exchange.ts";
import { failWith } from "./relay.ts";

export interface Traffic {
  lastRequestAt: number | null;
  activeRequests: number;
  /** Resolves once the exchanges under way have been recorded. */
  settled(): Promise<unknown>;
}

/** Takes every request that no other route does. */
export function serveProxy({ app, isAuthorized }: Api, services: ProxyServices): Traffic {
  const unfinished = new Set<Promise<unknown>>();
  const traffic: Traffic = { lastRequestAt: null, activeRequests: 0, settled: () => Promise.all(unfinished) };

  async function exchange(address: Address, client: ServerResponse): Promise<void> {
    const hangUp = new AbortController();
    traffic.activeRequests++;
    client.on("close", () => {
      traffic.activeRequests--;
      traffic.lastRequestAt = Date.now();
      if (!client.writableFinished) hangUp.abort();
    });
    try {
      await new Exchange(services, address, client, hangUp.signal).run();
    } catch (error) {
      failWith(error, address.family, client, services.log);
    }
  }

  app.all("/*", {
    // In this hook the body is still unread, whatever its type.
    onRequest(request, reply, proceed) {
      // Codex falls back to HTTP at once on this status, and only after many tries on any other.
      if (request.headers.upgrade?.toLowerCase() === "websocket") {
        reply.status(426).send({ error: { message: "Pith does not carry WebSockets. Use HTTP." } });
        return;
      }
      // Pith's own token must never reach a provider.
      const address = isAuthorized(request) ? undefined : addressOf(request.url, request.headers);
      if (address) {
        const running = exchange(address, reply.hijack().raw).finally(() => unfinished.delete(running));
        unfinished.add(running);
        const { dailyLimit } = services;
        if (dailyLimit.mayRefuse) reply.raw.once("close", () => reply.raw.headersSent && dailyLimit.expect(running));
      }
      proceed();
    },
    handler: ({ method, url }, reply) =>
      reply.status(404).send({ error: { message: `Pith has no route ${method} ${url.split("?")[0]}.` } }),
  });
  return traffic;
}
