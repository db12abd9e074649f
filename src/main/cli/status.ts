import type { Command } from "commander";
import type { AgentStatus } from "../../shared/api/agents.ts";
import { findGateway } from "../data-dir.ts";
import { describeMode } from "./mode.ts";
import { type GatewayFlags, NOT_RUNNING, withGatewayFlags } from "./options.ts";
import { EXIT, type JsonFlag, jsonOption, print, table } from "./output.ts";

const STATES: Record<AgentStatus["state"], string> = {
  disconnected: "not connected",
  waiting: "connected, no request yet (restart it if it is running)",
  active: "connected",
  broken: "needs attention",
};

function agentRow({ name, installed, state, faults }: AgentStatus): string[] {
  if (state === "disconnected") return [name, installed ? STATES[state] : "not found"];
  return [name, STATES[state] + (faults.length ? "; see `pith doctor`" : "")];
}

export function addStatus(program: Command): void {
  withGatewayFlags(program.command("status"))
    .description("show whether the gateway runs, its mode and the connected agents")
    .addOption(jsonOption())
    .action(async (flags: GatewayFlags & JsonFlag) => {
      const client = (await findGateway(flags.dataDir, flags.port))?.client;
      if (!client) {
        process.exitCode = EXIT.notRunning;
        return print(flags, { running: false }, [NOT_RUNNING]);
      }
      const [status, settings, plan, { agents }] = await Promise.all([
        client.call("getStatus"),
        client.call("getSettings"),
        client.call("getPlan", { query: {} }),
        client.call("listAgents"),
      ]);
      const rows = [
        ["Gateway", `${status.url} (version ${status.version})`],
        ["Mode", describeMode(settings, plan)],
        [
          "Last request",
          status.lastRequestAt ? new Date(status.lastRequestAt).toLocaleString() : "none since the start",
        ],
        ["Data", status.dataDir],
        ...agents.map(agentRow),
        ...status.problems.map((problem) => ["Problem", problem]),
      ];
      print(
        flags,
        { running: true, ...status, enabled: settings.enabled, mode: settings.defaultMode, agents },
        table(rows),
      );
    });
}
