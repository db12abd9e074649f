import { createParser } from "eventsource-parser";
import type { Endpoint } from "./endpoint.ts";
import { ENDPOINTS, type EndpointName, type InputOf, type OutputOf } from "./endpoints.ts";
import { ApiError, type FieldError } from "./errors.ts";
import { EVENTS_PATH, type GatewayEvent } from "./events.ts";

const RECONNECT_MS = 1000;

export interface Client {
  /** Rejects with an ApiError, whose status is 0 when the gateway does not answer. */
  call<Name extends EndpointName>(name: Name, input?: InputOf<Name>): Promise<OutputOf<Name>>;
  /** Listens, and reconnects, until the returned function is called. Events are not replayed after a gap. */
  subscribe(onEvent: (event: GatewayEvent) => void, onConnection?: (connected: boolean) => void): () => void;
}

interface Input {
  params?: Record<string, unknown>;
  query?: Record<string, unknown>;
  body?: unknown;
}

export function createClient({ url, token }: { url: string; token?: string }): Client {
  const authorization: Record<string, string> = token ? { authorization: `Bearer ${token}` } : {};

  async function call(name: EndpointName, { params, query, body }: Input = {}): Promise<unknown> {
    const { method, path, produces }: Endpoint = ENDPOINTS[name];
    const target = new URL(url + path.replace(/:(\w+)/g, (_, key) => encodeURIComponent(String(params?.[key]))));
    for (const [key, value] of Object.entries(query ?? {})) {
      if (value !== undefined) target.searchParams.set(key, String(value));
    }
    const headers = body === undefined ? authorization : { ...authorization, "content-type": "application/json" };
    const response = await fetch(target, { method, headers, body: JSON.stringify(body) }).catch(() => {
      throw new ApiError(0, `The gateway does not answer at ${url}.`);
    });
    if (!response.ok) throw await refusalOf(response);
    return produces ? response.text() : response.json();
  }

  function subscribe(onEvent: (event: GatewayEvent) => void, onConnection?: (connected: boolean) => void) {
    const stop = new AbortController();
    let retry: ReturnType<typeof setTimeout> | undefined;
    async function listen() {
      const response = await fetch(url + EVENTS_PATH, { headers: authorization, signal: stop.signal });
      if (!response.ok || !response.body) return;
      onConnection?.(true);
      const parser = createParser({ onEvent: ({ data }) => onEvent(JSON.parse(data)) });
      const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
      for (let read = await reader.read(); !read.done; read = await reader.read()) parser.feed(read.value);
    }
    function reconnect() {
      if (stop.signal.aborted) return;
      onConnection?.(false);
      retry = setTimeout(connect, RECONNECT_MS);
    }
    const connect = () => void listen().then(reconnect, reconnect);
    connect();
    return () => {
      stop.abort();
      clearTimeout(retry);
    };
  }

  return { call: call as Client["call"], subscribe };
}

async function refusalOf(response: Response): Promise<ApiError> {
  const { error } = (await response.json().catch(() => ({}))) as {
    error?: string | { message: string; details?: FieldError[] };
  };
  if (typeof error === "object") return new ApiError(response.status, error.message, error.details);
  return new ApiError(response.status, error ?? `The gateway answered ${response.status}.`);
}
