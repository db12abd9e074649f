import { styleText } from "node:util";
import type { Command } from "commander";
import { BETWEEN_SESSIONS, hasEnoughTraffic, notesOnAdvice, outcomeOf, worthText } from "../../shared/advice-notes.ts";
import type { AdviceItem, AdviceReport } from "../../shared/api/advice.ts";
import { withAnyGateway } from "./any-gateway.ts";
import { fileLines } from "./connect.ts";
import { count } from "./figures.ts";
import { type GatewayFlags, withGatewayFlags } from "./options.ts";
import { EXIT, ExitError, examples, type JsonFlag, jsonOption, print, table } from "./output.ts";

interface Flags extends GatewayFlags, JsonFlag {
  apply?: string;
  undo?: string;
  keep?: string[];
  dryRun?: boolean;
}

/** A server's name is the user's text, and the line is there to be pasted into a shell. */
const quoted = (id: string) => (/^[\w.:-]+$/.test(id) ? id : `'${id.replaceAll("'", "'\\''")}'`);

const itemLines = ({ id, title, effect, perMonth, evidence, parts, remedy, canApply }: AdviceItem) => [
  `${styleText("bold", title)}: ${effect === "saves" ? effect : "now costs"} about ${worthText(perMonth)} a month`,
  `  ${evidence}`,
  ...table(
    parts.map(({ name, tokens, loses }) => [`    ${name}`, `${count(tokens)} tokens`, loses ? `for ${loses}` : ""]),
  ),
  `  ${remedy}`,
  ...(canApply ? [`  pith advice --apply ${quoted(id)}`] : []),
  "",
];

const reportLines = (report: AdviceReport) => [
  ...(hasEnoughTraffic(report) ? [] : ["There is too little traffic to judge."]),
  ...(hasEnoughTraffic(report) && !report.items.length ? ["Nothing is worth changing."] : []),
  ...report.items.flatMap(itemLines),
  ...report.applied.flatMap((applied) => [
    `Applied: ${applied.title}`,
    `  ${outcomeOf(applied)}`,
    `  pith advice --undo ${quoted(applied.id)}`,
    "",
  ]),
  ...notesOnAdvice(report),
];

export function addAdvice(program: Command): void {
  withGatewayFlags(program.command("advice"))
    .description("show what your own traffic says could cost less")
    .option("--apply <id>", "change the agent's settings as an item advises")
    .option("--keep <tools...>", "with --apply: leave these tools on")
    .option("--dry-run", "with --apply: show the change and write nothing")
    .option("--undo <id>", "take an applied item out again")
    .addOption(jsonOption())
    .addHelpText("after", examples("pith advice", "pith advice --apply claude-code:tools --keep Workflow --dry-run"))
    .action((flags: Flags) => {
      const { apply, undo, keep, dryRun } = flags;
      if (apply !== undefined && undo !== undefined)
        throw new ExitError(EXIT.usage, "Give --apply or --undo, not both.");
      if (apply === undefined && (keep || dryRun))
        throw new ExitError(EXIT.usage, "--keep and --dry-run go with --apply.");
      return withAnyGateway(flags, async ({ client }) => {
        if (undo !== undefined) {
          const done = await client.call("undoAdvice", { params: { id: undo } });
          print(flags, done, ["Undone. Restart the agent if it is running."]);
        } else if (apply !== undefined) {
          const input = { params: { id: apply }, body: { keep } };
          const change = await client.call(dryRun ? "previewAdvice" : "applyAdvice", input);
          const last = dryRun ? BETWEEN_SESSIONS : `To take it back: pith advice --undo ${quoted(apply)}`;
          const lines = [dryRun ? "This would change:" : "Changed:", ...fileLines(change.files), last];
          print(flags, { applied: !dryRun, ...change }, lines);
        } else {
          const report = await client.call("getAdvice");
          print(flags, report, reportLines(report));
        }
      });
    });
}
