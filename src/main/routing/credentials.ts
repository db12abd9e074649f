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
