import { randomUUID } from "node:crypto";
import { parse } from "node:path";
import { agentOfCommand } from "../../shared/agents.ts";
import type { Mode } from "../../shared/settings/modes.ts";
import { agentUrl, ticketFor } from "./address.ts";
import { Connections } from "./connections.ts";
import type { Connector, Env, Launch } from "./connector.ts";
import { CONNECTORS } from "./connectors.ts";
import { createSetup, targetAt } from "./setup.ts";
import { shellOf } from "./web-proxy.ts";

export interface Run {
  command: string;
  args: string[];
  env: Env;
  folder: string;
  mode?: Mode;
}

/** The variables that the official SDKs read, for a program that has no connector. */
const sdkLaunch: Connector["launch"] = ({ env, route }) => ({
  env: {
    ANTHROPIC_BASE_URL: route("anthropic", env.ANTHROPIC_BASE_URL),
    OPENAI_BASE_URL: `${route("openai", env.OPENAI_BASE_URL)}/v1`,
    GOOGLE_GEMINI_BASE_URL: route("gemini", env.GOOGLE_GEMINI_BASE_URL),
  },
});

/** What sends one run of a command through the gateway, and the name under which the gateway counts its requests. */
export function launchOf(
  { command, args, env, folder, mode }: Run,
  dataDir: string,
  port: number,
): Launch & { run: string } {
  const id = agentOfCommand(parse(command).name);
  const run = randomUUID();
  const target = targetAt(dataDir, port);
  const applied = id ? new Connections(dataDir, env).get(id).applied : [];
  const setupWith = (secret?: string) =>
    createSetup({ env, target, approveRecall: true, applied, shells: [shellOf(env)] }, (_family, upstream) =>
      agentUrl(target.url, id ?? "other", { mode, ticket: ticketFor(target.token, upstream), run, secret }),
    );
  const { secret } = target;
  const setup = { ...setupWith(secret), folder, args, openRoute: setupWith().route, secret };
  const launch = id ? CONNECTORS[id].launch(setup) : sdkLaunch(setup);
  return { ...launch, env: { ...setup.exemptions(launch.variables), ...launch.env }, run };
}
