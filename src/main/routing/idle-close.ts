import { subscribe } from "node:diagnostics_channel";
import type { Socket } from "node:net";

/** Opening a connection takes at least a round trip, but a slow name server must not stretch the estimate. */
const MAX_ROUND_TRIP_MS = 500;
const JITTER_MS = 50;
const CLOSED = /^(UND_ERR_SOCKET|ECONNRESET|EPIPE)$/;

interface Message {
  request: object;
  socket: Socket;
  error: NodeJS.ErrnoException;
}

const askedAt = new WeakMap<object, number>();
const roundTrips = new WeakMap<Socket, number>();
/** Requests that went out on a connection that had been idle. */
const reusing = new WeakMap<object, { socket: Socket; bytesRead: number; crossesUntil: number }>();
const crossed = new WeakSet<object>();

// Only these channels tell which socket undici gave a request.
const on = (name: string, listener: (message: Message) => void) =>
  subscribe(`undici:${name}`, (message) => listener(message as Message));

on("request:create", ({ request }) => askedAt.set(request, performance.now()));

on("client:sendHeaders", ({ request, socket }) => {
  const now = performance.now();
  const roundTrip = roundTrips.get(socket);
  if (roundTrip === undefined) roundTrips.set(socket, Math.min(now - (askedAt.get(request) ?? now), MAX_ROUND_TRIP_MS));
  else reusing.set(request, { socket, bytesRead: socket.bytesRead, crossesUntil: now + roundTrip + JITTER_MS });
});

on("request:error", ({ request, error }) => {
  const sent = reusing.get(request);
  if (!sent || !CLOSED.test(String(error.code))) return;
  if (sent.socket.bytesRead === sent.bytesRead && performance.now() <= sent.crossesUntil) crossed.add(error);
});

/**
 * Whether a request failed because the server was closing an idle connection just as it was reused: the close came with
 * no byte of an answer, and within a round trip of the request's first byte. After any other failure the provider may
 * have begun, and would bill a second try too.
 */
export const crossedIdleClose = (error: unknown): boolean => crossed.has(error as object);
