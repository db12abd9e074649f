import type { IncomingHttpHeaders } from "node:http";
import type { GatewaySettings } from "../../../shared/settings/gateway.ts";
import { type Mode, modeSchema } from "../../../shared/settings/modes.ts";
import type { Family } from "../../dialects/dialect.ts";
import { dialectOfRoute } from "../../dialects/dialects.ts";
import { headerOf } from "../../headers.ts";
import { SECRETS } from "../../secret.ts";

/** What a request's URL and headers say about where it is bound. */
export interface Address {
  family: Family;
  /** Without Pith's own prefix. */
  pathname: string;
  search: string;
  /** From the prefix `/agent/<id>[/mode/<mode>][/via/<ticket>][/run/<run>]` of an agent's base URL. */
  agent?: string;
  runMode?: Mode;
  /** An upstream URL that this gateway has signed. */
  ticket?: string;
  run?: string;
}

const PREFIX =
  /^(?:\/agent\/([\w.-]{1,64})(?:\/mode\/(\w+))?(?:\/via\/([\w.-]+))?(?:\/run\/([\w-]{1,64}))?)?(?:\/secret\/[^/?]+)?(?=\/)/;

/** Undefined when nothing shows that the request is meant for a provider. */
export function addressOf(given: string, headers: IncomingHttpHeaders): Address | undefined {
  const [prefix = "", agent, mode, ticket, run] = PREFIX.exec(given) ?? [];
  const url = given.slice(prefix.length).replace(SECRETS, "");
  const queryAt = url.includes("?") ? url.indexOf("?") : url.length;
  const pathname = url.slice(0, queryAt);
  const family = pathname.startsWith("/") ? familyOf(pathname, headers) : undefined;
  const runMode = mode ? modeSchema.safeParse(mode).data : undefined;
  return family && { family, pathname, search: url.slice(queryAt), agent, runMode, ticket, run };
}

function familyOf(pathname: string, headers: IncomingHttpHeaders): Family | undefined {
  const dialect = dialectOfRoute(pathname);
  if (dialect) return dialect.family;
  if (headers["x-goog-api-key"] || /^(\/upload)?\/v1(beta|alpha|internal)/.test(pathname)) return "gemini";
  const anthropicHeaders = headers["anthropic-version"] || headers["anthropic-beta"] || headers["x-api-key"];
  if (anthropicHeaders || isAnthropicBearer(headers) || pathname.startsWith("/v1/messages")) return "anthropic";
  const forPith = /^\/(api|mcp|\.well-known)(\/|$)/.test(pathname);
  return pathname.startsWith("/v1/") || (headers.authorization && !forPith) ? "openai" : undefined;
}

const isAnthropicBearer = (headers: IncomingHttpHeaders, kind = "") =>
  headerOf(headers, "authorization").startsWith(`Bearer sk-ant-${kind}`);

/** The service of its own that a subscription login belongs to, where the provider has one. */
export function loginUpstream({ family, pathname }: Address, headers: IncomingHttpHeaders, settings: GatewaySettings) {
  if (family === "openai" && headers["chatgpt-account-id"]) return settings.chatgptUrl;
  return pathname.startsWith("/v1internal") ? settings.codeAssistUrl : undefined;
}

export const isClaudeLogin = (headers: IncomingHttpHeaders): boolean =>
  isAnthropicBearer(headers, "oat") || headerOf(headers, "anthropic-beta").includes("oauth-");

/** An OpenAI base URL has its own version path. */
export const urlAt = (baseUrl: string, { family, pathname, search }: Address): string =>
  baseUrl + (family === "openai" ? pathname.replace(/^\/v1(?=\/)/, "") : pathname) + search;
