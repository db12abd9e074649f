import type { IncomingHttpHeaders } from "node:http";
import { ApiError } from "../../../shared/api/errors.ts";
import { isOwnAddress } from "../../own-address.ts";
import type { Target } from "../../routing/router.ts";
import type { Services } from "../services.ts";
import { type Address, isClaudeLogin, loginUpstream } from "./address.ts";
import { forwardable } from "./headers.ts";

export interface Destination {
  /** Where the request would have gone without Pith. */
  direct: Target;
  subscription: boolean;
}

export function destinationOf(
  address: Address,
  headers: IncomingHttpHeaders,
  { settings, agents, upstream, address: own }: Pick<Services, "settings" | "agents" | "upstream" | "address">,
): Destination {
  const { family, agent } = address;
  const login = loginUpstream(address, headers, settings.gateway);
  const chained = agent && agents.chainedUpstream(agent, family, address.ticket);
  const baseUrl = (chained || login || settings.gateway[`${family}Url`]).replace(/\/+$/, "");
  if (upstream.sentThis(headers) || isOwnAddress(baseUrl, own.port)) {
    throw new ApiError(508, "The upstream leads back to Pith itself. Set it to the provider's URL.");
  }
  const direct = { provider: family, baseUrl, headers: forwardable(headers) };
  return { direct, subscription: Boolean(login) || (family === "anthropic" && isClaudeLogin(headers)) };
}
