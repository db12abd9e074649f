import { type Client, createClient } from "../../shared/api/client.ts";
import { ApiError } from "../../shared/api/errors.ts";
import type { Bridge } from "../../shared/bridge.ts";

const TOKEN_KEY = "pith-token";

/** Present in the desktop app only. */
export const bridge = (window as { pith?: Bridge }).pith;

function bridgeCall(bridge: Bridge): Client["call"] {
  return (async (name, input) => {
    const result = await bridge.call(name, input);
    if (!result.ok) throw new ApiError(result.status, result.message, result.details);
    return result.value;
  }) as Client["call"];
}

/** Moves the token out of the address bar, so that a screenshot or a bookmark does not carry it. */
function takeToken(route = ""): boolean {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (!token) return false;
  sessionStorage.setItem(TOKEN_KEY, token);
  history.replaceState(null, "", location.pathname + route);
  return true;
}

function httpClient(): Client {
  takeToken();
  // The link, pasted into a tab that is already open, changes only the fragment.
  addEventListener("hashchange", ({ oldURL }) => takeToken(new URL(oldURL).hash) && location.reload());
  return createClient({ url: location.origin, token: sessionStorage.getItem(TOKEN_KEY) ?? undefined });
}

/** The desktop's main process holds the token; only a browser talks to the gateway itself. */
export const client: Client = bridge ? { call: bridgeCall(bridge), subscribe: bridge.onEvent } : httpClient();
