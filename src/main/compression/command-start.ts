import { parseCommandLine } from "../reading/commands.ts";
import { redact } from "../redact.ts";

const LABELS = /^(?:echo|printf|pwd)$/;
/** A subcommand or a script's name, or a path. Any other argument could be a secret. */
const PLAIN_WORD = /^(?:[a-z][a-z:_-]{0,30}|[\w./-]{0,200}\w\.[a-z]{1,5})$/;

/** What to keep of a command line so that its like passes whole: the program, and what it was asked to do. */
export function commandStart(line: string): string | undefined {
  const command = parseCommandLine(line).commands.findLast(({ program }) => !LABELS.test(program));
  if (!command) return undefined;
  const { program, args, typed } = command;
  const asked = args.slice(0, args[0] === "run" ? 2 : 1).filter((word) => PLAIN_WORD.test(word));
  const [path = program] = /^[\w./\\-]+(?= |$)/.exec(typed.at(-1) ?? "") ?? [];
  const start = [path, ...asked].join(" ");
  return redact(`${typed.at(-1)} `.startsWith(`${start} `) ? start : [program, ...asked].join(" ")).text;
}
