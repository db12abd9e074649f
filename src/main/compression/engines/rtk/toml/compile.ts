import type { CompiledFilter, FilterDefinition, FilterResult } from "../filter.ts";
import { truncateLine } from "../json/line-stages.ts";
import { compileRustPattern, type RustPattern } from "./rust-regex.ts";
import type { TomlFilter } from "./schema.ts";

// biome-ignore lint/suspicious/noControlCharactersInRegex: an escape sequence starts with one
const ANSI_SEQUENCE = /\x1b\[[0-9;]*[a-zA-Z]/g;
const ELLIPSIS = "...";

/** Why RTK would skip a filter. `path` leads from the filter to the key at fault. */
export class TomlFilterError extends Error {
  readonly path: (string | number)[];

  constructor(message: string, path: (string | number)[]) {
    super(message);
    this.path = path;
  }
}

function compileAt(source: string, ...path: (string | number)[]): RustPattern {
  try {
    return compileRustPattern(source);
  } catch (error) {
    throw new TomlFilterError(`the pattern '${source}' does not compile: ${(error as Error).message}`, path);
  }
}

/** Interprets a filter of RTK's `filters.toml`, stage by stage as RTK does. Throws a TomlFilterError. */
export function compileTomlFilter(definition: FilterDefinition): CompiledFilter {
  const spec = definition.spec as TomlFilter;
  const keeps = spec.keep_lines_matching.length > 0;
  const listKey = keeps ? "keep_lines_matching" : "strip_lines_matching";
  if (keeps && spec.strip_lines_matching.length) {
    throw new TomlFilterError("it sets both strip_lines_matching and keep_lines_matching", [listKey]);
  }
  const command = compileAt(spec.match_command, "match_command");
  const listed = spec[listKey].map((source, at) => compileAt(source, listKey, at));
  const replacements = spec.replace.map((rule, at) => ({ ...rule, from: compileAt(rule.pattern, "replace", at) }));
  const verdicts = spec.match_output.map(({ pattern, unless, message }, at) => ({
    pattern: compileAt(pattern, "match_output", at),
    unless: unless === undefined ? undefined : compileAt(unless, "match_output", at),
    message,
  }));

  function apply(input: string): FilterResult {
    let lines = input.split(/\r?\n/);
    if (lines.at(-1) === "") lines.pop();
    const lineCount = lines.length;
    const stages: string[] = [];
    const advance = (stage: string, next: string[]) => {
      if (next.length !== lines.length || next.some((line, at) => line !== lines[at])) stages.push(stage);
      lines = next;
    };
    const edit = (stage: string, change: (line: string) => string) => advance(stage, lines.map(change));

    if (spec.strip_ansi) edit("strip_ansi", (line) => line.replace(ANSI_SEQUENCE, ""));
    edit("replace", (line) => replacements.reduce((text, rule) => rule.from.replaceAll(text, rule.replacement), line));

    const whole = lines.join("\n");
    const verdict = verdicts.find(({ pattern, unless }) => pattern.test(whole) && !unless?.test(whole));
    if (verdict) return { text: verdict.message, stages: [...stages, "match_output"], droppedLines: lineCount };

    const wanted = lines.filter((line) => listed.some((pattern) => pattern.test(line)) === keeps);
    advance(listKey, wanted);
    const { truncate_lines_at: width, head_lines: head, tail_lines: tail, max_lines: most } = spec;
    if (width !== undefined) edit("truncate_lines_at", (line) => narrowed(line, width));

    let survivors = lines.length;
    let markerAt = Infinity;
    const omitted = lines.length - (head ?? 0) - (tail ?? 0);
    if ((head ?? tail) !== undefined && omitted > 0) {
      markerAt = head ?? 0;
      survivors -= omitted;
      const stage = head === undefined ? "tail_lines" : "head_lines";
      advance(stage, lines.toSpliced(markerAt, omitted, `... (${omitted} lines omitted)`));
    }
    if (most !== undefined && lines.length > most) {
      survivors = markerAt < most ? most - 1 : most;
      advance("max_lines", [...lines.slice(0, most), `... (${lines.length - most} lines truncated)`]);
    }

    const text = lines.join("\n");
    const droppedLines = lineCount - survivors;
    if (spec.on_empty === undefined || text.trim()) return { text, stages, droppedLines };
    return { text: spec.on_empty, stages: [...stages, "on_empty"], droppedLines };
  }

  return { outputTypes: [], tests: spec.tests, matchesCommand: command.test, matchedPatterns: () => [], apply };
}

function narrowed(line: string, width: number): string {
  const cut = truncateLine(line, width);
  return cut !== line && width <= ELLIPSIS.length ? ELLIPSIS : cut;
}
