import type { IncomingHttpHeaders } from "node:http";
import { pickBy } from "es-toolkit";
import type { DialectId } from "../../shared/record.ts";
import { headerOf } from "../headers.ts";

// Any header or parameter that is not known to be harmless may hold a credential.
const HARMLESS_HEADER =
  /^(accept(-encoding)?|content-(type|encoding)|user-agent|via|anthropic-version|openai-beta|originator|x-app|x-title|http-referer|x-stainless-.*)$/;
const HARMLESS_PARAMETERS = ["alt", "beta"];

/** The headers for a provider that the user added: the client's harmless ones, and that provider's own key. */
export function foreignHeaders(client: IncomingHttpHeaders, dialect: DialectId, key?: string): IncomingHttpHeaders {
  const betas = headerOf(client, "anthropic-beta")
    .split(",")
    .filter((beta) => beta && !beta.trim().startsWith("oauth-"));
  return {
    ...pickBy(client, (_value, name) => HARMLESS_HEADER.test(String(name))),
    ...(betas.length > 0 && { "anthropic-beta": betas.join(",") }),
    ...(key && keyHeaders(dialect, key)),
  };
}

function keyHeaders(dialect: DialectId, key: string): IncomingHttpHeaders {
  if (dialect === "gemini") return { "x-goog-api-key": key };
  // Servers that speak Anthropic's dialect differ on which of the two they read.
  return { authorization: `Bearer ${key}`, ...(dialect === "anthropic" && { "x-api-key": key }) };
}

/** The query for a provider that the user added. Gemini's clients can send their key in it. */
export function foreignSearch(search: string): string {
  const kept = [...new URLSearchParams(search)].filter(([name]) => HARMLESS_PARAMETERS.includes(name));
  return kept.length ? `?${new URLSearchParams(kept)}` : "";
}

/** How the keys and login tokens of these hosts begin. Other services copy OpenAI's `sk-`, but not its length. */
const OWN_KEYS: Record<string, RegExp> = {
  "api.anthropic.com": /^sk-ant-/,
  "api.openai.com": /^(?:sk-(?!or-|ant-)[\w-]{40}|(?:ek_|sess-|eyJ))/,
};

/** Whether the request has a key, and none that this host could have issued. */
export function isStrangersKey(baseUrl: string, headers: IncomingHttpHeaders): boolean {
  const own = OWN_KEYS[new URL(baseUrl).host];
  const keys = [headerOf(headers, "x-api-key"), headerOf(headers, "authorization").replace(/^bearer /i, "")];
  return own instanceof RegExp && keys.some(Boolean) && !keys.some((key) => own.test(key));
}
