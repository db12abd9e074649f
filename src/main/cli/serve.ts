import { enableCompileCache } from "node:module";
import { setFlagsFromString } from "node:v8";
import type { Command } from "commander";
import { dashboardLink } from "../data-dir.ts";
import type { GatewayOptions } from "../gateway/start.ts";
import { withGatewayFlags, withUpstreamFlags } from "./options.ts";

export function addServe(program: Command): void {
  withUpstreamFlags(withGatewayFlags(program.command("serve")))
    .description("run the gateway without the desktop app")
    .action(async ({ port, dataDir, anthropicUrl, openaiUrl, geminiUrl }: GatewayOptions) => {
      enableCompileCache();
      // Each request leaves a body's worth of garbage, for which V8 would grow its young generation to 128 MB.
      setFlagsFromString("--semi-space-growth-factor=1");
      const { startGateway } = await import("../gateway/start.ts");
      // Traffic goes on when whoever reads the log has gone.
      process.stdout.on("error", () => {});
      const gateway = await startGateway({ port, dataDir, anthropicUrl, openaiUrl, geminiUrl, echo: process.stdout });
      console.log(`Pith is listening on ${gateway.url}\nDashboard: ${dashboardLink(gateway.url, gateway.token)}`);
      for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, () => void gateway.close());
    });
}
