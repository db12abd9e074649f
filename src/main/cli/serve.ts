import type { Command } from "commander";
import { once } from "es-toolkit";
import { dashboardLink, ownGateway } from "../data-dir.ts";
import type { PinnedSettings } from "../store/settings.ts";
import { type GatewayFlags, withGatewayFlags, withUpstreamFlags } from "./options.ts";

export function addServe(program: Command): void {
  withUpstreamFlags(withGatewayFlags(program.command("serve")))
    .description("run the gateway without the desktop app")
    .action(async ({ port, dataDir, anthropicUrl, openaiUrl, geminiUrl }: GatewayFlags & PinnedSettings) => {
      // A second one would take over the connected agents, and disconnect them when it stops.
      const running = await ownGateway(dataDir);
      if (running) throw new Error(`Pith is already running at ${running.url}. Stop it, or use another --data-dir.`);
      const { startGateway } = await import("../gateway/start.ts");
      // Traffic goes on when whoever reads the log has gone.
      process.stdout.on("error", () => {});
      const gateway = await startGateway({ port, dataDir, anthropicUrl, openaiUrl, geminiUrl, echo: process.stdout });
      console.log(`Pith is listening on ${gateway.url}\nDashboard: ${dashboardLink(gateway.url, gateway.token)}`);
      // Ctrl-C comes twice, from the terminal and through a launcher, and the second must not cut the first short.
      const close = once(() => void gateway.close());
      for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, close);
    });
}
