import { styleText } from "node:util";
import type { Command } from "commander";
import type { DoctorFlags } from "./checks.ts";
import { withGatewayFlags, withUpstreamFlags } from "./options.ts";
import { EXIT, faultLines, type JsonFlag, jsonOption, print } from "./output.ts";

export function addDoctor(program: Command): void {
  withUpstreamFlags(withGatewayFlags(program.command("doctor")))
    .description("check the port, the store, the upstreams and each agent's settings")
    .addOption(jsonOption())
    .action(async (flags: DoctorFlags & JsonFlag) => {
      const { runChecks } = await import("./checks.ts");
      const checks = await runChecks(flags);
      const ok = checks.every(({ faults }) => !faults.length);
      if (!ok) process.exitCode = EXIT.failed;
      const lines = checks.flatMap(({ name, found, faults }) => [
        `${faults.length ? styleText("red", "FAULT") : styleText("green", "ok   ")} ${name}: ${found}`,
        ...faultLines(faults).map((line) => `    ${line}`),
      ]);
      print(flags, { ok, checks }, lines);
    });
}
