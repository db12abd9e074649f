import type { CompiledFilter, FilterOptions, FilterResult } from "../filter.ts";
import { countRepeats, dropLaterCopies, keepEnds, keepLines, type Thinned, truncateLine } from "./line-stages.ts";
import type { JsonFilter } from "./schema.ts";

// biome-ignore lint/suspicious/noControlCharactersInRegex: an escape sequence starts with one
const CSI_SEQUENCE = /\x1b\[[0-?]*[ -/]*[@-~]/g;
const STDERR_LABEL = /^\s*(?:stderr|err)\s*[:|]\s*/i;

/** Interprets a filter in OmniRoute's JSON format. As there, a pattern that does not compile is ignored. */
export function compileJsonFilter(filter: JsonFilter): CompiledFilter {
  const { match, rules, preserve } = filter;
  const warnings: string[] = [];
  const compile = (source: string, flags: string): RegExp | undefined => {
    try {
      return new RegExp(source, flags);
    } catch (error) {
      warnings.push(`pattern ${JSON.stringify(source)} is ignored: ${error instanceof Error ? error.message : error}`);
      return undefined;
    }
  };
  const anyOf = (sources: string[], flags = "i") => {
    const compiled = sources.flatMap((source) => compile(source, flags) ?? []);
    return (text: string) => compiled.some((pattern) => pattern.test(text));
  };

  const contents = match.patterns.map((source) => ({ source, matches: anyOf([source], "im") }));
  const replacements = rules.replace.map(({ pattern, replacement }) => ({ from: compile(pattern, "g"), replacement }));
  const verdicts = rules.matchOutput.map(({ pattern, unless, message }) => ({
    matches: anyOf([pattern], "im"),
    isVoid: anyOf(unless ? [unless] : [], "im"),
    message,
  }));
  const drops = anyOf(rules.dropPatterns);
  const includes = anyOf(rules.includePatterns);
  const collapses = anyOf(rules.collapsePatterns);
  const preserves = anyOf([...preserve.errorPatterns, ...preserve.summaryPatterns]);

  function apply(input: string, options: FilterOptions = {}): FilterResult {
    const stages: string[] = [];
    let lines = input.split(/\r?\n/);
    let droppedLines = 0;
    const thin = (stage: string, thinned: Thinned) => {
      const isSame = thinned.lines.length === lines.length && thinned.lines.every((line, at) => line === lines[at]);
      if (!isSame) stages.push(stage);
      lines = thinned.lines;
      droppedLines += thinned.dropped;
    };
    const edit = (stage: string, change: (line: string) => string) =>
      thin(stage, { lines: lines.map(change), dropped: 0 });

    if (rules.stripAnsi) edit("stripAnsi", (line) => line.replace(CSI_SEQUENCE, ""));
    if (rules.filterStderr) edit("filterStderr", (line) => line.replace(STDERR_LABEL, ""));
    edit("replace", (line) =>
      replacements.reduce((text, { from, replacement }) => (from ? text.replace(from, replacement) : text), line),
    );

    const whole = lines.join("\n");
    const verdict = verdicts.find(({ matches, isVoid }) => matches(whole) && !isVoid(whole));
    if (verdict) {
      const { dropped } = keepLines(lines, () => false);
      return { text: verdict.message, stages: [...stages, "matchOutput"], droppedLines: dropped };
    }

    thin(
      "dropPatterns",
      keepLines(lines, (line) => !drops(line)),
    );
    const included = keepLines(lines, includes);
    if (included.lines.length) thin("includePatterns", included);
    thin("collapsePatterns", dropLaterCopies(lines, collapses));
    if (rules.truncateLineAt) edit("truncateLineAt", (line) => truncateLine(line, rules.truncateLineAt));
    if (rules.deduplicate) thin("deduplicate", countRepeats(lines));
    const cap = rules.maxLines || options.maxLines;
    if (cap && lines.length > cap) thin("maxLines", keepEnds(lines, rules.headLines, rules.tailLines, preserves));

    const text = lines.join("\n");
    if (rules.onEmpty && !text.trim()) return { text: rules.onEmpty, stages: [...stages, "onEmpty"], droppedLines };
    return { text, stages, droppedLines };
  }

  return {
    outputTypes: match.outputTypes,
    tests: filter.tests,
    warnings,
    matchesCommand: anyOf(match.commands, "im"),
    matchedPatterns: (text) => contents.filter(({ matches }) => matches(text)).map(({ source }) => source),
    apply,
  };
}
