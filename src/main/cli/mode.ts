import { existsSync } from "node:fs";
import { Argument, type Command, Option } from "commander";
import { pick } from "es-toolkit";
import { NAMED_AGENTS } from "../../shared/agents.ts";
import type { PlanView } from "../../shared/api/plan.ts";
import { type Settings, type SettingsPatch, selectMode } from "../../shared/settings/compression.ts";
import { agesHistory, MODE_GUIDE, MODES, type Mode } from "../../shared/settings/modes.ts";
import { type GatewayFlags, projectFolder, runningGateway, withGatewayFlags } from "./options.ts";
import { EXIT, ExitError, examples, type JsonFlag, jsonOption, print, table } from "./output.ts";

interface Flags extends GatewayFlags, JsonFlag {
  agent?: string;
  project?: string;
}

/** The default mode, and whatever outranks it. */
export function describeMode({ enabled, defaultMode }: Settings, { picked, label, watchOnly }: PlanView): string {
  if (!enabled) return `off (the master switch is off; otherwise ${defaultMode})`;
  return (picked ?? label) + (watchOnly ? " (watch only: requests go unchanged)" : "");
}

const UNAGED_NOTE =
  "Requests with cache markers, such as Claude Code's, are not aged, because cacheAware.ageCachedHistory is off.";

function patchFor(choice: Mode | "default", { agent, project }: Flags): SettingsPatch {
  const mode = choice === "default" ? null : choice;
  if (agent) return { agentModes: { [agent]: mode } };
  if (project && mode && !existsSync(project)) throw new ExitError(EXIT.usage, `There is no folder ${project}.`);
  if (project) return { projectModes: { [project]: mode } };
  if (!mode) throw new ExitError(EXIT.usage, '"default" goes with --agent or --project.');
  return selectMode(mode);
}

export function addMode(program: Command): void {
  const guide = table(MODES.map((mode) => [`  ${mode}`, MODE_GUIDE[mode].does]));
  withGatewayFlags(program.command("mode"))
    .description("show or set the compression mode")
    .addArgument(
      new Argument("[mode]", "\"default\" removes an agent's or project's own").choices([...MODES, "default"]),
    )
    .addOption(
      new Option("--agent <agent>", "for this agent only").choices(Object.keys(NAMED_AGENTS)).conflicts("project"),
    )
    .option("--project <folder>", "for this project only", projectFolder)
    .addOption(jsonOption())
    .addHelpText("after", `\nModes:\n${guide.join("\n")}`)
    .addHelpText(
      "after",
      examples("pith mode stacked", "pith mode lite --project .", "pith mode default --agent codex"),
    )
    .action(async (choice: Mode | "default" | undefined, flags: Flags) => {
      const body = choice && patchFor(choice, flags);
      const { client } = await runningGateway(flags);
      const settings = await (body ? client.call("putSettings", { body }) : client.call("getSettings"));
      const own = Object.entries({ ...settings.agentModes, ...settings.projectModes });
      const unaged = agesHistory(choice) && !settings.cacheAware.ageCachedHistory;
      print(
        flags,
        {
          mode: settings.defaultMode,
          ...pick(settings, ["enabled", "watchOnly", "activeComboId", "enginesExplicit", "agentModes", "projectModes"]),
        },
        [
          describeMode(settings, await client.call("getPlan", { query: {} })),
          ...table(own.map(([name, mode]) => [`  ${name}`, String(mode)])),
          ...(unaged ? [UNAGED_NOTE] : []),
        ],
      );
    });
}
