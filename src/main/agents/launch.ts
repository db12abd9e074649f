import { parse } from "node:path";
import type { Mode } from "../../shared/settings/modes.ts";
import { agentUrl, ticketFor } from "./address.ts";
import type { Connections } from "./connections.ts";
import type { Connector, Launch } from "./connector.ts";
import { CONNECTORS } from "./connectors/index.ts";
import { createSetup, type Target } from "./setup.ts";

/** The variables that the official SDKs read, for a program that has no connector. */
const sdkLaunch: Connector["launch"] = ({ env, route }) => ({
  env: {
    ANTHROPIC_BASE_URL: route("anthropic", env.ANTHROPIC_BASE_URL),
    OPENAI_BASE_URL: `${route("openai", env.OPENAI_BASE_URL)}/v1`,
    GOOGLE_GEMINI_BASE_URL: route("gemini", env.GOOGLE_GEMINI_BASE_URL),
  },
});

/** What sends one run of a command through the gateway. */
export function launchOf(command: string, connections: Connections, target: Target, mode?: Mode): Launch {
  const connector = Object.values(CONNECTORS).find((known) => known.command === parse(command).name);
  const setup = createSetup({
    env: connections.env,
    target,
    approveRecall: true,
    applied: connector ? connections.get(connector.id).applied : [],
    baseUrl: (_family, upstream) =>
      agentUrl(target.url, connector?.id ?? "other", { mode, ticket: ticketFor(target.token, upstream) }),
  });
  return (connector?.launch ?? sdkLaunch)(setup);
}
