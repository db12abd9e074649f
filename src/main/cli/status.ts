import type { Command } from "commander";
import { effectOf, spendAgainst } from "../../shared/limit-notes.ts";
import { findGateway } from "../data-dir.ts";
import { describeMode } from "./mode.ts";
import { type GatewayFlags, NOT_RUNNING, withGatewayFlags } from "./options.ts";
import { EXIT, faultLines, type JsonFlag, jsonOption, print, table } from "./output.ts";

export function addStatus(program: Command): void {
  withGatewayFlags(program.command("status"))
    .description("show whether the gateway runs, and the mode and the agents as they are in this folder")
    .addOption(jsonOption())
    .action(async (flags: GatewayFlags & JsonFlag) => {
      const gateway = await findGateway(flags.dataDir, flags.port);
      if (!gateway) {
        process.exitCode = EXIT.notRunning;
        return print(flags, { running: false }, [NOT_RUNNING]);
      }
      const { client, port } = gateway;
      const { agentsHere, describeAgent } = await import("./agents-here.ts");
      const [status, settings, plan, known, dailyLimit] = await Promise.all([
        client.call("getStatus"),
        client.call("getSettings"),
        client.call("getPlan", { query: { project: process.cwd() } }),
        client.call("listAgents"),
        client.call("getDailyLimit"),
      ]);
      const agents = agentsHere(flags.dataDir, port, known.agents);
      const faults = agents.flatMap(({ state, faults }) => (state === "disconnected" ? [] : faults));
      const projectMode = plan.source === "routing-override" ? plan.picked : null;
      const rows = [
        ["Gateway", `${status.url} (version ${status.version})`],
        ["Mode", describeMode(settings, plan) + (projectMode ? " (in this project)" : "")],
        [
          "Last request",
          status.lastRequestAt ? new Date(status.lastRequestAt).toLocaleString() : "none since the start",
        ],
        ...(dailyLimit.reached
          ? [["Daily limit", `reached, ${spendAgainst(dailyLimit)}. ${effectOf(dailyLimit)}.`]]
          : []),
        ["Data", status.dataDir],
        ...agents.map((agent) => [agent.name, describeAgent(agent)]),
        ...status.problems.map((problem) => ["Problem", problem]),
      ];
      print(
        flags,
        {
          running: true,
          ...status,
          enabled: settings.enabled,
          mode: projectMode ?? settings.defaultMode,
          dailyLimit,
          agents,
        },
        [...table(rows), ...faultLines(faults)],
      );
    });
}
