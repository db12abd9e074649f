import { Command, CommanderError } from "commander";
import { ApiError } from "../../shared/api/errors.ts";
import { VERSION } from "../version.ts";
import { addAdvice } from "./advice.ts";
import { addAudit } from "./audit.ts";
import { addCompress } from "./compress.ts";
import { addConnect } from "./connect.ts";
import { addDemo } from "./demo.ts";
import { addDisconnect } from "./disconnect.ts";
import { addDoctor } from "./doctor.ts";
import { addEval } from "./eval.ts";
import { addFilters } from "./filters.ts";
import { addMode } from "./mode.ts";
import { addOpen } from "./open.ts";
import { EXIT, ExitError, examples } from "./output.ts";
import { addRun } from "./run.ts";
import { addServe } from "./serve.ts";
import { addStats } from "./stats.ts";
import { addStatus } from "./status.ts";
import { addStatusLine } from "./statusline.ts";

const SUBCOMMANDS = [
  addServe,
  addOpen,
  addStatus,
  addMode,
  addStats,
  addAdvice,
  addStatusLine,
  addConnect,
  addDisconnect,
  addRun,
  addCompress,
  addFilters,
  addDoctor,
  addDemo,
  addAudit,
  addEval,
];

const program = new Command("pith")
  .description("A local gateway that shortens coding agents' prompts")
  .version(VERSION)
  .enablePositionalOptions()
  .showHelpAfterError("(add --help for usage)")
  .exitOverride()
  .addHelpText(
    "after",
    examples("pith run -- claude", "pith connect codex", "git log | pith compress --command 'git log'"),
  )
  .addHelpText("after", "\nExit codes: 0 done, 1 failed, 2 wrong usage, 3 the gateway is not running.");
for (const add of SUBCOMMANDS) add(program);

let printsJson = false;
program.hook("preAction", (_program, command) => {
  printsJson = Boolean(command.opts().json);
});

// A reader such as `head` may leave early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") process.exitCode = EXIT.failed;
});

program.parseAsync().catch((error: Error) => {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode && EXIT.usage;
    return;
  }
  const message =
    error instanceof ApiError && error.status === 401
      ? "The gateway on this port uses another data directory. Name that with --data-dir or PITH_DATA_DIR."
      : error.message;
  console.error(`pith: ${message}`);
  if (printsJson) console.log(JSON.stringify({ error: { message } }, null, 2));
  process.exitCode = error instanceof ExitError ? error.exitCode : EXIT.failed;
});
