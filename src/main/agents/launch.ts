import { parse } from "node:path";
import { agentOfCommand } from "../../shared/agents.ts";
import type { Mode } from "../../shared/settings/modes.ts";
import { agentUrl, ticketFor } from "./address.ts";
import { Connections } from "./connections.ts";
import type { Connector, Env, Launch } from "./connector.ts";
import { CONNECTORS } from "./connectors.ts";
import { createSetup, targetAt } from "./setup.ts";

/** The variables that the official SDKs read, for a program that has no connector. */
const sdkLaunch: Connector["launch"] = ({ env, route }) => ({
  env: {
    ANTHROPIC_BASE_URL: route("anthropic", env.ANTHROPIC_BASE_URL),
    OPENAI_BASE_URL: `${route("openai", env.OPENAI_BASE_URL)}/v1`,
    GOOGLE_GEMINI_BASE_URL: route("gemini", env.GOOGLE_GEMINI_BASE_URL),
  },
});

/** What sends one run of a command through the gateway. */
export function launchOf(command: string, env: Env, dataDir: string, port: number, mode?: Mode): Launch {
  const id = agentOfCommand(parse(command).name);
  const target = targetAt(dataDir, port);
  const applied = id ? new Connections(dataDir, env).get(id).applied : [];
  const setup = createSetup({ env, target, approveRecall: true, applied }, (_family, upstream) =>
    agentUrl(target.url, id ?? "other", { mode, ticket: ticketFor(target.token, upstream) }),
  );
  return id ? CONNECTORS[id].launch(setup) : sdkLaunch(setup);
}
