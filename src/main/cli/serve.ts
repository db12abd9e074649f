import type { Command } from "commander";
import { dashboardLink } from "../data-dir.ts";
import type { PinnedSettings } from "../gateway/settings-store.ts";
import { type GatewayFlags, withGatewayFlags, withUpstreamFlags } from "./options.ts";
import { ownGateway } from "./own-gateway.ts";

export function addServe(program: Command): void {
  withUpstreamFlags(withGatewayFlags(program.command("serve")))
    .description("run the gateway without the desktop app")
    .action(async ({ port, dataDir, anthropicUrl, openaiUrl, geminiUrl }: GatewayFlags & PinnedSettings) => {
      // A second one would take over the connected agents, and disconnect them when it stops.
      const running = await ownGateway({ dataDir });
      if (running) throw new Error(`Pith is already running at ${running.url}. Stop it, or use another --data-dir.`);
      const { startGateway } = await import("../gateway/start.ts");
      // Traffic goes on when whoever reads the log has gone.
      process.stdout.on("error", () => {});
      const gateway = await startGateway({ port, dataDir, anthropicUrl, openaiUrl, geminiUrl, echo: process.stdout });
      console.log(`Pith is listening on ${gateway.url}\nDashboard: ${dashboardLink(gateway.url, gateway.token)}`);
      for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, () => void gateway.close());
    });
}
