import { originOfCommand, passageOf } from "../../src/main/reading/classify.ts";
import { exchange, shortenAll } from "./shorten.js";

export const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));

/** Lines of code, each different from all others. */
export const codeLines = (count, name = "total") =>
  times(count, (at) => `${"\t".repeat(at % 3)}const ${name}${at} = priceOf(items[${at}]) * rate;`);

/** As Claude Code's Read shows lines. */
export const numbered = (lines, first = 1) => lines.map((line, at) => `${first + at}\t${line}`).join("\n");

/** What is sent for the output of one shell command. */
export const sentFor = (command, output, options) => shortenAll(exchange("Bash", { command }, output), options).last;

/** Calls and their results, given as `[tool, input, text]`, two turns apart so that none counts as a repeat. */
export const conversation = (...calls) =>
  calls.flatMap(([name, input, text], at) => exchange(name, input, text, { turn: 2 * at + 1 }));

export const commandPassage = (commandLine, text) => passageOf(originOfCommand(commandLine), text);
