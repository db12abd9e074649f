import { randomBytes } from "node:crypto";
import type { IncomingHttpHeaders } from "node:http";
import { type Dispatcher, EnvHttpProxyAgent } from "undici";
import { ApiError } from "../../shared/api/errors.ts";

export interface UpstreamCall {
  method: string;
  url: string;
  headers: IncomingHttpHeaders;
  body?: Buffer;
  signal?: AbortSignal;
}

export type UpstreamResponse = Dispatcher.ResponseData;

/** Connections to providers, through the user's proxy if there is one. */
export class Upstream {
  readonly #agent: EnvHttpProxyAgent;
  readonly #via = `1.1 pith-${randomBytes(4).toString("hex")}`;

  constructor(env: NodeJS.ProcessEnv) {
    this.#agent = new EnvHttpProxyAgent({
      httpProxy: env.http_proxy ?? env.HTTP_PROXY ?? "",
      httpsProxy: env.https_proxy ?? env.HTTPS_PROXY ?? "",
      noProxy: [env.no_proxy ?? env.NO_PROXY, "localhost,127.0.0.1,[::1]"].filter(Boolean).join(","),
      // A model may think for many minutes; the client decides when to give up.
      headersTimeout: 0,
      bodyTimeout: 0,
    });
  }

  /** Rejects with a 502 that names the host and the cause. Redirects and encodings are left to the client. */
  async send({ method, url, headers, body, signal }: UpstreamCall): Promise<UpstreamResponse> {
    const { origin, host, protocol, pathname, search } = new URL(url);
    // Pith speaks only plain HTTP, so only such an upstream can lead straight back to it.
    const via = protocol === "http:" && { via: [headers.via, this.#via].filter(Boolean).join(", ") };
    try {
      const path = pathname + search;
      return await this.#agent.request({ origin, path, method, headers: { ...headers, ...via }, body, signal });
    } catch (error) {
      throw new ApiError(502, `Pith could not reach ${host}: ${causeOf(error)}`);
    }
  }

  /** Whether this gateway sent the request that has these headers. */
  sentThis(headers: IncomingHttpHeaders): boolean {
    return Boolean(headers.via?.includes(this.#via));
  }

  close(): Promise<void> {
    return this.#agent.destroy();
  }
}

function causeOf(error: unknown): string {
  const { message, code, cause } = error as NodeJS.ErrnoException;
  return [message || code, cause instanceof Error && cause.message].filter(Boolean).join(": ");
}
