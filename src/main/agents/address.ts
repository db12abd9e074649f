import { createHmac, timingSafeEqual } from "node:crypto";
import { ApiError } from "../../shared/api/errors.ts";
import type { Mode } from "../../shared/settings/modes.ts";

const SIGNATURE_LENGTH = 22;

/** What a base URL can tell the gateway, beside the agent's id. */
export interface UrlParts {
  mode?: Mode;
  ticket?: string;
  /** Names one `pith run`. */
  run?: string;
  secret?: string;
}

export function agentUrl(gatewayUrl: string, id: string, { mode, ticket, run, secret }: UrlParts = {}): string {
  const parts = Object.entries({ agent: id, mode, via: ticket, run, secret }).filter(([, value]) => value);
  return [gatewayUrl, ...parts.flat()].join("/");
}

/** Whether Pith wrote this URL, on whatever port. */
export const isAgentUrl = (value: unknown): boolean => /^http:\/\/127\.0\.0\.1:\d+\/agent\//.test(String(value));

/** Names an upstream, or the default one, in a base URL. It is signed, because it decides where credentials go. */
export function ticketFor(token: string, upstream = ""): string {
  const signature = createHmac("sha256", token).update(upstream).digest("base64url").slice(0, SIGNATURE_LENGTH);
  return signature + Buffer.from(upstream).toString("base64url");
}

export function upstreamOfTicket(token: string, ticket: string): string | undefined {
  const upstream = Buffer.from(ticket.slice(SIGNATURE_LENGTH), "base64url").toString();
  const [given, expected] = [Buffer.from(ticket), Buffer.from(ticketFor(token, upstream))];
  if (given.length === expected.length && timingSafeEqual(given, expected)) return upstream || undefined;
  throw new ApiError(403, "This base URL was not issued by this Pith. Connect the agent again, and restart it.");
}
