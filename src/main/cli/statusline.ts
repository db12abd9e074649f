import type { Command } from "commander";
import { type GatewayFlags, withGatewayFlags } from "./options.ts";
import { examples } from "./output.ts";
import { printStatusLine } from "./statusline/print.ts";

/** For its help and its usage errors. The entry file runs a well-formed call without this. */
export function addStatusLine(program: Command): void {
  withGatewayFlags(program.command("statusline"))
    .description("read Claude Code's status on stdin, and print that session's spend, saving, mode and cache")
    .addHelpText("after", examples("pith connect claude-code --status-line"))
    .action((flags: GatewayFlags) => printStatusLine(flags));
}
