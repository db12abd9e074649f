import { Argument, type Command, InvalidArgumentError } from "commander";
import { difference } from "es-toolkit";
import { AGENT_IDS, type AgentId, agentOfCommand } from "../../shared/agents.ts";
import type { AgentChange } from "../../shared/api/agents.ts";
import type { ApiError } from "../../shared/api/errors.ts";
import { NoProvider } from "../agents/agent-error.ts";
import { shellOf } from "../agents/web-proxy.ts";
import { type GatewayFlags, runningGateway, withGatewayFlags } from "./options.ts";
import { EXIT, examples, faultLines, type JsonFlag, jsonOption, print } from "./output.ts";

interface Flags extends GatewayFlags, JsonFlag {
  approveRecall?: boolean;
  statusLine?: boolean;
  dryRun?: boolean;
}

/** The commands that `pith run` takes name the agents too. */
function addAgentId(name: string, earlier: AgentId[] = []): AgentId[] {
  const id = AGENT_IDS.find((known) => known === name) ?? agentOfCommand(name);
  if (!id) throw new InvalidArgumentError(`The agents are ${AGENT_IDS.join(", ")}.`);
  return [...earlier, id];
}

export const agentsArgument = (byDefault: string): Argument =>
  new Argument("[agents...]", `${AGENT_IDS.join(", ")}; by default, ${byDefault}`).argParser(addAgentId);

export const fileLines = (files: AgentChange["files"]): string[] =>
  files.flatMap(({ path, created, holdsSecret, keys }) => [
    `  ${path}${created ? " (new)" : ""}${holdsSecret ? ", readable only by you" : ""}`,
    ...keys.map(
      ({ key, before, after, appended }) =>
        `    ${key} ${appended ? "+=" : "="} ${after}${before ? ` (was ${before})` : ""}`,
    ),
  ]);

const changeLines = ({ files, upstreams, costs, faults }: AgentChange): string[] => [
  ...fileLines(files),
  ...upstreams.map((url) => `  Requests go on to ${url}, as before.`),
  ...costs.map((cost) => `  ${cost}`),
  ...faultLines(faults),
];

/** Offers the status line to a user who has not chosen, and says why one that was asked for is not set. */
function statusLineNote(id: AgentId, { offersStatusLine }: AgentChange, chosen?: boolean): string[] {
  if (offersStatusLine && chosen === undefined)
    return [`  For each session's spend and cache in its status line: \`pith connect ${id} --status-line\`.`];
  return chosen && !offersStatusLine && id === "claude-code" ? ["  It has a status line already, which stays."] : [];
}

/** The gateway makes the change with its own variables, and the agent will run with this shell's. */
async function assertSameHere(change: AgentChange, id: AgentId, dataDir: string, port: number, approveRecall: boolean) {
  const { Connections } = await import("../agents/connections.ts");
  const { targetAt } = await import("../agents/setup.ts");
  const here = new Connections(dataDir, process.env).draft(id, targetAt(dataDir, port), { approveRecall }).change;
  const placesOf = ({ files, upstreams }: AgentChange) => [...files.map(({ path }) => path), ...upstreams];
  const missed = difference(placesOf(here), placesOf(change));
  if (!missed.length) return;
  throw new Error(
    `in this shell it uses ${missed.join(" and ")}, but Pith was started with other variables. ` +
      "Start Pith from this shell, or use `pith run`.",
  );
}

export function addConnect(program: Command): void {
  withGatewayFlags(program.command("connect"))
    .description("point agents' settings at the running gateway")
    .addArgument(agentsArgument("every agent found"))
    .option("--approve-recall", "let the agent fetch shortened text without asking")
    .option("--status-line", "show the session's spend and cache in Claude Code, if it has no status line")
    .option("--no-status-line", "take that status line out again")
    .option("--dry-run", "show the change and write nothing")
    .addOption(jsonOption())
    .addHelpText("after", examples("pith connect --dry-run", "pith connect claude-code --approve-recall"))
    .action(async (ids: AgentId[], flags: Flags) => {
      const { client, port } = await runningGateway(flags);
      const { agents } = await client.call("listAgents");
      const chosen = agents.filter(({ id, installed }) => (ids.length ? ids.includes(id) : installed));
      if (!chosen.length) throw new Error(`No agent was found. Name one of ${AGENT_IDS.join(", ")}.`);
      const results = [];
      const lines: string[] = [];
      for (const agent of chosen) {
        const { id, name } = agent;
        const params = { id };
        const statusLine = flags.statusLine ?? (agent.connected && agent.statusLine);
        const body = {
          approveRecall: flags.approveRecall ?? agent.approveRecall,
          statusLine,
          shell: shellOf(process.env),
        };
        try {
          const change = await client.call("previewAgent", { params, body });
          await assertSameHere(change, id, flags.dataDir, port, body.approveRecall);
          const { connected } = flags.dryRun
            ? agent
            : await client.call("connectAgent", { params, body: { ...body, digest: change.digest } });
          results.push({ id, connected, ...change });
          lines.push(
            flags.dryRun ? `Connecting ${name} would change:` : `${name} is connected. Restart it if it is running.`,
          );
          lines.push(
            ...changeLines(change),
            ...statusLineNote(id, change, flags.statusLine ?? (statusLine || undefined)),
          );
        } catch (error) {
          const { message, status } = error as ApiError;
          if (ids.length || status !== NoProvider.STATUS) process.exitCode = EXIT.failed;
          results.push({ id, connected: agent.connected, error: message });
          lines.push(`${name} was not connected: ${message}`);
        }
      }
      print(flags, { agents: results }, lines);
    });
}
