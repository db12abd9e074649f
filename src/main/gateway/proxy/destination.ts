import type { IncomingHttpHeaders, IncomingMessage } from "node:http";
import { ApiError } from "../../../shared/api/errors.ts";
import { isOwnAddress } from "../../own-address.ts";
import { isStrangersKey } from "../../routing/credentials.ts";
import type { Route, Target } from "../../routing/router.ts";
import { showsSecret } from "../../secret.ts";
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

/** Any local account can reach the port, so a key that Pith holds is spent only for a caller that shows the secret. */
export function assertMaySpend(
  targets: readonly Target[],
  { url, rawHeaders }: IncomingMessage,
  { agents, providers }: Pick<Services, "agents" | "providers">,
): void {
  const keyed = targets.find(({ foreign, provider }) => foreign && providers.keyOf(provider));
  if (!keyed || showsSecret([url, ...rawHeaders].join("\n"), agents.secret())) return;
  throw new ApiError(
    403,
    `Pith spends its key for "${keyed.provider}" only for a caller that shows its secret. Restart a connected agent, ` +
      "or use `pith connect` or `pith run`. For another client, copy the secret from Pith's Routing page, and send it " +
      "as the API key or in the header x-pith-secret.",
  );
}

/** A connection outranks a base URL in a shell that Pith never saw, whose key must not go to the default provider. */
export function assertOwnKey([{ baseUrl, headers, foreign }]: Route["targets"], { agent }: Address): void {
  if (!agent || foreign || !isStrangersKey(baseUrl, headers)) return;
  throw new ApiError(
    403,
    `Pith did not send this request to ${new URL(baseUrl).host}, since its key is another service's. If your shell ` +
      "gives this agent another base URL, disconnect it, then start it with `pith run`, or start Pith from that shell.",
  );
}
