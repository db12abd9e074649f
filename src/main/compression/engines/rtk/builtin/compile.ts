import { omissionMarker } from "../../../markers.ts";
import type { CompiledFilter, FilterOptions, FilterResult } from "../filter.ts";
import { isMatchable, type Line, type Parser } from "./line.ts";
import { anyPattern, compileNoiseRule, omitNoise } from "./noise.ts";
import { PARSERS } from "./parsers/index.ts";
import type { BuiltinFilter } from "./schema.ts";

const plainMarker = (what: string) => omissionMarker(what, { text: "", kind: "shell", commands: [] }, {});

function parserNamed(name: string): Parser {
  const parser = PARSERS[name];
  if (!parser) throw new Error(`There is no parser named "${name}"`);
  return parser;
}

/** Built-in patterns are ours, so they run on the native engine. */
export function compileBuiltinFilter({ id, match, rules, tests }: BuiltinFilter): CompiledFilter {
  const contents = match.patterns.map((source) => ({ source, pattern: new RegExp(source, "m") }));
  const labellers = rules.noise.map(compileNoiseRule);
  const parsers = rules.parsers.map((name) => ({ name, parse: parserNamed(name) }));
  const replacements = rules.replace.map(({ pattern, replacement }) => ({
    from: new RegExp(pattern, "g"),
    replacement,
  }));
  const rewrite = (line: string) =>
    replacements.reduce((text, rule) => text.replace(rule.from, rule.replacement), line);

  function apply(input: string, { keepContent, mark = plainMarker }: FilterOptions = {}): FilterResult {
    const stages: string[] = [];
    let lines: Line[] = input.split(/\r?\n/).map((text) => ({ text }));
    const reform = (stage: string, change: Parser) => {
      const before = lines;
      lines = change(before);
      const differs = lines.length !== before.length || lines.some(({ text }, at) => text !== before[at]?.text);
      if (differs) stages.push(stage);
    };
    for (const label of labellers) label(lines);
    for (const { name, parse } of parsers) reform(name, parse);
    if (replacements.length) {
      reform("replace", (all) =>
        all.map((line) => (isMatchable(line.text) ? { ...line, text: rewrite(line.text) } : line)),
      );
    }
    const { texts, dropped } = keepContent
      ? { texts: lines.map(({ text }) => text), dropped: 0 }
      : omitNoise(lines, mark);
    if (dropped) stages.push("noise");
    return { text: stages.length ? texts.join("\n") : input, stages, droppedLines: dropped };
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
