import type { Core } from "../core.ts";
import { addressOf } from "./address.ts";
import { Forwarder, type ProxyParts } from "./forwarder.ts";

/** Takes every request that no other route does. */
export function mountProxy(core: Core, parts: ProxyParts): Forwarder {
  const { app, isAuthorized } = core.api;
  const forwarder = new Forwarder(core, parts);
  core.hooks.close.unshift(async () => {
    await parts.upstream.close();
    await forwarder.settled();
  });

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
      if (address) forwarder.handle(address, request.raw, reply.hijack().raw);
      proceed();
    },
    handler: ({ method, url }, reply) =>
      reply.status(404).send({ error: { message: `Pith has no route ${method} ${url.split("?")[0]}.` } }),
  });
  return forwarder;
}
