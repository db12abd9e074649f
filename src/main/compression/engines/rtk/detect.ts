import { spell } from "../../../reading/classify.ts";
import type { Passage } from "../../../reading/passage.ts";
import { isMatchable, lineOf } from "./builtin/line.ts";
import { compileFilter } from "./compile-filter.ts";
import type { FilterDefinition } from "./filter.ts";

/** What a result is the output of. */
export interface Detection {
  /** A detector type: a built-in filter's, `generic-error` or `unknown`. */
  type: string;
  command: string | null;
  confidence: number;
  category: string;
  matchedPatterns: string[];
}

/** A built-in filter that knows the command or its output. */
export interface Recognition {
  definition: FilterDefinition;
  confidence: number;
  matchedPatterns: string[];
}

const CONFIDENCE = { both: 1, output: 0.8, command: 0.7, generic: 0.4 };
/** Tools name themselves in their first lines or their totals. */
const SAMPLED_CHARS = 32_000;
const MATCHED_COMMAND_CHARS = 1000;
const ECHOED_COMMAND = /^[$>] (\S.*)/;
const ERROR_WORD = /\b(?:error|exception|fatal|panic|failed|traceback)\b/i;

export { spell };

/** The commands that the first lines of an output echo, as a package manager does with a script. */
export function echoedCommands(text: string): string[] {
  const opening = text.slice(0, MATCHED_COMMAND_CHARS).split("\n", 4);
  return opening.flatMap((line) => ECHOED_COMMAND.exec(line)?.[1] ?? []);
}

export const commandsOf = ({ commands, text }: Passage): string[] =>
  commands.length ? commands.map(spell) : echoedCommands(text);

/** Built-in patterns need no more of a command, and a script can be any length. */
export const startOf = (command: string): string => command.slice(0, MATCHED_COMMAND_CHARS);

function sampleOf(text: string): string {
  const isShort = text.length <= 2 * SAMPLED_CHARS;
  const ends = isShort ? text : `${text.slice(0, SAMPLED_CHARS)}\n${text.slice(-SAMPLED_CHARS)}`;
  return ends
    .split(/\r?\n/)
    .map((line) => lineOf(line).body)
    .filter(isMatchable)
    .join("\n");
}

/** Best first. A chain, or a wrapper such as `npm test`, can hold the output of several tools. */
export function recognise(passage: Passage, filters: readonly FilterDefinition[]): Recognition[] {
  const commands = commandsOf(passage).map(startOf);
  const sample = sampleOf(passage.text);
  const found: Recognition[] = [];
  for (const definition of filters) {
    if (definition.source !== "builtin") continue;
    const filter = compileFilter(definition);
    if (!filter.kinds?.includes(passage.kind === "diff" ? "shell" : passage.kind)) continue;
    const byCommand = commands.some(filter.matchesCommand);
    const matchedPatterns = filter.matchedPatterns(sample);
    if (!byCommand && !matchedPatterns.length) continue;
    const evidence = !matchedPatterns.length ? "command" : byCommand ? "both" : "output";
    const confidence = CONFIDENCE[definition.category === "generic" ? "generic" : evidence];
    found.push({ definition, confidence, matchedPatterns });
  }
  return found.sort((a, b) => b.confidence - a.confidence || byPriority(a.definition, b.definition));
}

export const byPriority = (a: FilterDefinition, b: FilterDefinition): number =>
  b.priority - a.priority || a.id.localeCompare(b.id, "en");

export function detectionOf(passage: Passage, recognitions: readonly Recognition[]): Detection {
  const command = passage.commandLine ?? commandsOf(passage).at(-1) ?? null;
  const best = recognitions.find(({ definition }) => definition.id !== "generic-output");
  if (!best) {
    const hasError = ERROR_WORD.test(sampleOf(passage.text));
    const guess = hasError
      ? { type: "generic-error", confidence: CONFIDENCE.generic }
      : { type: "unknown", confidence: 0 };
    return { ...guess, command, category: "generic", matchedPatterns: [] };
  }
  const { definition, confidence, matchedPatterns } = best;
  const [type = definition.id] = compileFilter(definition).outputTypes;
  return { type, command, confidence, category: definition.category, matchedPatterns };
}
