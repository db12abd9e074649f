import type { Command } from "commander";
import type { FilterFlags } from "./filters/session.ts";
import { withGatewayFlags } from "./options.ts";
import { jsonOption } from "./output.ts";

export function addFilters(program: Command): void {
  const filters = program.command("filters").description("list, verify, trust and remove command-output filters");
  const subcommand = (usage: string, description: string) =>
    withGatewayFlags(filters.command(usage))
      .description(description)
      .option("--project <folder>", "the project, or a folder inside it", ".")
      .addOption(jsonOption());

  subcommand("list", "list the filters that apply in the project, and your files").action(async (flags: FilterFlags) =>
    (await import("./filters/list.ts")).list(flags),
  );
  subcommand("verify [files...]", "run the inline tests of these files, or of every filter").action(
    async (files: string[], flags: FilterFlags) => (await import("./filters/verify.ts")).verify(files, flags),
  );
  subcommand("trust", "review the project's filter files and approve them")
    .option("-y, --yes", "approve without asking")
    .action(async (flags: FilterFlags) => (await import("./filters/trust.ts")).trust(flags));
  subcommand("untrust", "withdraw the choice about the project's filter files").action(async (flags: FilterFlags) =>
    (await import("./filters/trust.ts")).untrust(flags),
  );
  withGatewayFlags(filters.command("remove <file>"))
    .description("remove an imported file, filters.toml or filters.json, and keep it as a backup")
    .option("-y, --yes", "remove without asking")
    .addOption(jsonOption())
    .action(async (file: string, flags: FilterFlags) => (await import("./filters/remove.ts")).remove(file, flags));
}
