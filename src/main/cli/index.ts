import { Command } from "commander";
import { VERSION } from "../version.ts";
import { addAudit } from "./audit.ts";
import { addDemo } from "./demo.ts";
import { addEval } from "./eval.ts";
import { addFilters } from "./filters.ts";
import { addServe } from "./serve.ts";

const program = new Command("pith")
  .description("A local gateway that shortens coding agents' prompts")
  .version(VERSION);
for (const add of [addServe, addDemo, addFilters, addAudit, addEval]) add(program);

program.parseAsync().catch((error: Error) => {
  console.error(`pith: ${error.message}`);
  process.exitCode = 1;
});
