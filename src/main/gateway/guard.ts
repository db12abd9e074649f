import type { IncomingMessage } from "node:http";

const LOOPBACK_HOST = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i;

/** Why a request is refused, if it is. A web page can reach loopback, directly or by rebinding its own name. */
export function refusalOf({ headers: { host, origin, "sec-fetch-site": site, ...rest } }: IncomingMessage) {
  if (!host || !LOOPBACK_HOST.test(host)) return "Pith answers only to the hosts localhost, 127.0.0.1 and [::1].";
  const foreignOrigin = origin !== undefined && !isOwnOrigin(origin, host);
  // Images and scripts are fetched with no Origin header.
  const embedded = site === "cross-site" && rest["sec-fetch-mode"] !== "navigate";
  return foreignOrigin || embedded ? "Pith refuses requests from other sites' pages." : undefined;
}

function isOwnOrigin(origin: string, host: string): boolean {
  const own = origin.startsWith("http://") && LOOPBACK_HOST.exec(origin.slice("http://".length));
  return Boolean(own && own[2] === LOOPBACK_HOST.exec(host)?.[2]);
}
