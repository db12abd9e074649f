import type { Command } from "commander";
import { AGENT_IDS, AGENTS, type AgentId } from "../../shared/agents.ts";
import { findGateway } from "../data-dir.ts";
import { agentsArgument } from "./connect.ts";
import { type GatewayFlags, withGatewayFlags } from "./options.ts";
import { EXIT, type JsonFlag, jsonOption, print } from "./output.ts";

export function addDisconnect(program: Command): void {
  withGatewayFlags(program.command("disconnect"))
    .description("undo Pith's keys in agents' settings, with or without the gateway")
    .addArgument(agentsArgument("all of them"))
    .addOption(jsonOption())
    .action(async (ids: AgentId[], flags: GatewayFlags & JsonFlag) => {
      const { Connections } = await import("../agents/connections.ts");
      const connections = new Connections(flags.dataDir, process.env);
      const gateway = await findGateway(flags.dataDir, flags.port);
      const results = [];
      const lines: string[] = [];
      for (const id of ids.length ? ids : AGENT_IDS) {
        try {
          const { wanted, applied } = connections.get(id);
          if (!wanted && !applied.length) continue;
          connections.disconnect(id);
          // The files are restored by now; this only brings the tray and the dashboard up to date.
          await gateway?.client.call("disconnectAgent", { params: { id } }).catch(() => {});
          results.push({ id, restored: applied.map(({ file }) => file) });
          lines.push(`${AGENTS[id].name} is disconnected. Restart it if it is running.`);
        } catch (error) {
          const { message } = error as Error;
          process.exitCode = EXIT.failed;
          results.push({ id, error: message });
          lines.push(`${AGENTS[id].name} was not fully restored: ${message}`);
        }
      }
      print(flags, { agents: results }, lines.length ? lines : ["Nothing to disconnect."]);
    });
}
