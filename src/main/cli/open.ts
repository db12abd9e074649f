import type { Command } from "commander";
import { dashboardLink } from "../data-dir.ts";
import { type GatewayFlags, runningGateway, withGatewayFlags } from "./options.ts";
import { type JsonFlag, jsonOption, print } from "./output.ts";

export function addOpen(program: Command): void {
  withGatewayFlags(program.command("open"))
    .description("open the dashboard in a browser")
    .option("--print", "only print the link")
    .addOption(jsonOption())
    .action(async (flags: GatewayFlags & JsonFlag & { print?: boolean }) => {
      const { url, token } = await runningGateway(flags);
      if (!token) throw new Error(`${flags.dataDir} has no token. Name the gateway's folder with --data-dir.`);
      const link = dashboardLink(url, token);
      print(flags, { url: link }, [link]);
      if (flags.print || flags.json) return;
      const { default: open } = await import("open");
      await open(link);
    });
}
