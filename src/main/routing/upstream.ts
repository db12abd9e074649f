import { randomBytes } from "node:crypto";
import type { IncomingHttpHeaders } from "node:http";
import { type Dispatcher, EnvHttpProxyAgent } from "undici";
import { ApiError } from "../../shared/api/errors.ts";
import { crossedIdleClose } from "./idle-close.ts";
import { webProxyOf } from "./web-proxy.ts";

export interface UpstreamCall {
  method: string;
  url: string;
  headers: IncomingHttpHeaders;
  body?: Buffer;
  signal?: AbortSignal;
}

export type UpstreamResponse = Dispatcher.ResponseData;

/** Long enough for most pauses between turns, and under the minute after which common load balancers hang up. */
const KEEP_ALIVE_MS = 55_000;
/** A model may think for many minutes; the client decides when to give up. */
const NO_TIME_LIMIT = { headersTimeout: 0, bodyTimeout: 0 };

/** Connections to providers, through the user's proxy if there is one. */
export class Upstream {
  readonly #keptAlive: EnvHttpProxyAgent;
  readonly #singleUse: EnvHttpProxyAgent;
  readonly #via = `1.1 pith-${randomBytes(4).toString("hex")}`;

  constructor(env: NodeJS.ProcessEnv) {
    // Over HTTP/2 all conversations would share one connection, its queue and its failure.
    const options = { ...webProxyOf(env), allowH2: false, requestTls: { allowH2: false } };
    this.#keptAlive = new EnvHttpProxyAgent({ ...options, keepAliveTimeout: KEEP_ALIVE_MS });
    this.#singleUse = new EnvHttpProxyAgent({ ...options, pipelining: 0 });
  }

  /** Rejects with a 502 that names the host and the cause. Redirects and encodings are left to the client. */
  async send({ method, url, headers, body, signal }: UpstreamCall): Promise<UpstreamResponse> {
    const { origin, host, protocol, pathname, search } = new URL(url);
    // Pith speaks only plain HTTP, so only such an upstream can lead straight back to it.
    const via = protocol === "http:" && { via: [headers.via, this.#via].filter(Boolean).join(", ") };
    const call = { origin, path: pathname + search, method, headers: { ...headers, ...via }, body, signal };
    const sendBy = (agent: Dispatcher) => agent.request({ ...call, ...NO_TIME_LIMIT });
    try {
      // The other idle connections may be closing too, so the second try gets a new one.
      return await sendBy(this.#keptAlive).catch((error) =>
        crossedIdleClose(error) ? sendBy(this.#singleUse) : Promise.reject(error),
      );
    } catch (error) {
      throw new ApiError(502, `Pith could not reach ${host}: ${causeOf(error)}`);
    }
  }

  /** Whether this gateway sent the request that has these headers. */
  sentThis(headers: IncomingHttpHeaders): boolean {
    return Boolean(headers.via?.includes(this.#via));
  }

  async close(): Promise<void> {
    await Promise.all([this.#keptAlive.destroy(), this.#singleUse.destroy()]);
  }
}

function causeOf(error: unknown): string {
  const { message, code, cause } = error as NodeJS.ErrnoException;
  return [message || code, cause instanceof Error && cause.message].filter(Boolean).join(": ");
}
