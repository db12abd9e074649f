import { omissionMarker } from "../../../markers.ts";
import type { CompiledFilter, FilterOptions, FilterResult } from "../filter.ts";
import { isMatchable, type Line, lineOf, type Parser } from "./line.ts";
import { anyPattern, compileLineRule } from "./line-rule.ts";
import { omitNoise } from "./omit-noise.ts";
import { PARSERS } from "./parsers/index.ts";
import type { BuiltinFilter } from "./schema.ts";

const plainMarker = (what: string) => omissionMarker(what, {}, {});

/** The stages that change form, each with its name. */
function formStages({ parsers, decoration, replace }: BuiltinFilter["rules"]): [string, Parser][] {
  const stages = parsers.map((name): [string, Parser] => [name, PARSERS[name]]);
  for (const find of decoration.map(compileLineRule)) {
    const withoutDecoration: Parser = (lines) => {
      const found = find(lines);
      return lines.filter((line) => !found.has(line));
    };
    stages.push(["decoration", withoutDecoration]);
  }
  for (const { pattern, replacement } of replace) {
    const from = new RegExp(pattern, "g");
    const rewrite = (line: Line) => {
      const text = isMatchable(line.text) ? line.text.replace(from, replacement) : line.text;
      return text === line.text ? line : { ...line, text };
    };
    stages.push(["replace", (lines) => lines.map(rewrite)]);
  }
  return stages;
}

/** Built-in patterns are ours, so they run on the native engine. */
export function compileBuiltinFilter({ id, match, rules, tests }: BuiltinFilter): CompiledFilter {
  const contents = match.patterns.map((source) => ({ source, pattern: new RegExp(source, "m") }));
  const noiseRules = rules.noise.map((rule) => ({ what: rule.what, find: compileLineRule(rule) }));
  const reforms = formStages(rules);

  function apply(input: string, { keepContent, mark = plainMarker }: FilterOptions = {}): FilterResult {
    const stages = new Set<string>();
    let lines = input.split(/\r?\n/).map(lineOf);
    let omits = false;
    const leaveOut = (what: string) => {
      omits = true;
      return mark(what);
    };
    for (const { what, find } of noiseRules) for (const line of find(lines)) line.noise ??= what;
    for (const [stage, reform] of reforms) {
      const before = lines;
      lines = reform(before, keepContent ? undefined : leaveOut);
      if (lines.length !== before.length || lines.some(({ text }, at) => text !== before[at]?.text)) stages.add(stage);
    }
    const { texts, dropped } = keepContent
      ? { texts: lines.map(({ text }) => text), dropped: 0 }
      : omitNoise(lines, mark);
    if (dropped) stages.add("noise");
    const text = stages.size ? texts.join("\n") : input;
    return { text, stages: [...stages], droppedLines: dropped, omits };
  }

  return {
    outputTypes: match.outputTypes.length ? match.outputTypes : [id],
    tests: tests.map((test) => ({ ...test, input: test.input.join("\n"), expected: test.expected.join("\n") })),
    matchesCommand: anyPattern(match.commands),
    matchedPatterns: (text) => contents.filter(({ pattern }) => pattern.test(text)).map(({ source }) => source),
    isAskedFor: anyPattern(match.asking),
    kinds: match.kinds,
    apply,
  };
}
