import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { constants, tmpdir } from "node:os";
import { join } from "node:path";
import { type Command, Option } from "commander";
import { attempt } from "es-toolkit";
import { AGENT_IDS, AGENTS } from "../../shared/agents.ts";
import { MODES, type Mode } from "../../shared/settings/modes.ts";
import type { Launch } from "../agents/connector.ts";
import type { PinnedSettings } from "../store/settings.ts";
import { withAnyGateway } from "./any-gateway.ts";
import { type GatewayFlags, withGatewayFlags, withUpstreamFlags } from "./options.ts";
import { EXIT, ExitError, examples } from "./output.ts";

type Flags = GatewayFlags & PinnedSettings;

const WHY_NONE = "If it called a model, it takes its base URL from elsewhere: see its own settings.";

/** Resolves to the exit code that a shell would give. */
async function runToEnd(command: string, ownArgs: string[], { env, args = [], prepare }: Launch): Promise<number> {
  const { spawn } = await import("cross-spawn");
  const folder = mkdtempSync(join(tmpdir(), "pith-run-"));
  try {
    const prepared = prepare?.(folder);
    const variables = { ...process.env, ...env, ...prepared?.env };
    const child = spawn(command, [...args, ...(prepared?.args ?? []), ...ownArgs], {
      env: variables,
      stdio: "inherit",
    });
    // The terminal sends Ctrl-C to the agent too, which may only mean to stop its current answer.
    process.on("SIGINT", () => {});
    for (const signal of ["SIGTERM", "SIGHUP"] as const) process.on(signal, () => child.kill(signal));
    const [code, signal] = (await once(child, "exit")) as [number | null, NodeJS.Signals];
    return code ?? 128 + constants.signals[signal];
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (!syscall?.startsWith("spawn")) throw error;
    if (code !== "ENOENT") throw new ExitError(EXIT.notRunnable, `${command} cannot be run (${code}).`);
    throw new ExitError(EXIT.notFound, `${command} was not found on the PATH.`);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

export function addRun(program: Command): void {
  const commands = AGENT_IDS.map((id) => AGENTS[id].command).join(", ");
  withUpstreamFlags(withGatewayFlags(program.command("run")))
    .description("run an agent through Pith once, with no file changed")
    .usage("[options] -- <agent> [args...]")
    .argument("<agent>", `${commands}, or any program that uses an official SDK`)
    .argument("[args...]", "passed on to it")
    .addOption(new Option("--mode <mode>", "the mode for this run").choices(MODES))
    .passThroughOptions()
    .addHelpText(
      "after",
      "\nWith no gateway running, one is started for this run; only that one takes the upstream flags.",
    )
    .addHelpText("after", examples("pith run -- claude", "pith run --mode lite -- codex exec 'fix the test'"))
    .action(async (command: string, args: string[], { mode, ...flags }: Flags & { mode?: Mode }) => {
      const { launchOf } = await import("../agents/launch.ts");
      await withAnyGateway(flags, async ({ client, port }) => {
        // Fails early if this data directory's token is not the one that the base URL will be checked against.
        await client.call("getGatewaySettings");
        const launch = launchOf({ command, args, env: process.env, folder: process.cwd(), mode }, flags.dataDir, port);
        for (const { problem, remedy } of launch.faults ?? []) console.error(`pith: ${problem} ${remedy}`);
        process.exitCode = await runToEnd(command, args, launch);
        const [failure] = attempt<void, Error>(() => launch.finish?.());
        if (failure) console.error(`pith: ${failure.message}`);
        // The gateway may have stopped meanwhile, which must not change the exit code.
        const counted = await client.call("getRun", { params: { id: launch.run } }).catch(() => undefined);
        if (counted?.calls === 0) console.error(`pith: No request from ${command} came through Pith. ${WHY_NONE}`);
      });
    });
}
