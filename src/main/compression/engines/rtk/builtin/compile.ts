import type { CompiledFilter } from "../filter.ts";
import { leaveOutNoise, type NoiseRules } from "./leave-out.ts";
import { anyPattern, compileLineRule } from "./line-rule.ts";
import { PARSERS } from "./parsers/index.ts";
import type { BuiltinFilter } from "./schema.ts";

/** Built-in patterns are ours, so they run on the native engine. */
export function compileBuiltinFilter({ id, match, rules, tests }: BuiltinFilter): CompiledFilter {
  const contents = match.patterns.map((source) => ({ source, pattern: new RegExp(source, "m") }));
  const noiseRules: NoiseRules = {
    id,
    finders: [
      ...rules.noise.map((rule) => ({ find: compileLineRule(rule), keep: rule.keep })),
      ...rules.parsers.map((name) => ({ find: PARSERS[name] })),
    ],
    headings: rules.headings.map(({ line, until }) => ({
      line: new RegExp(line),
      until: until === undefined ? undefined : new RegExp(until),
    })),
  };
  return {
    outputTypes: match.outputTypes.length ? match.outputTypes : [id],
    tests: tests.map(({ input, expected = input, ...test }) => ({
      ...test,
      input: input.join("\n"),
      expected: expected.join("\n"),
    })),
    matchesCommand: anyPattern(match.commands),
    matchedPatterns: (text) => contents.filter(({ pattern }) => pattern.test(text)).map(({ source }) => source),
    isAskedFor: anyPattern(match.asking),
    kinds: match.kinds,
    noiseRules,
    apply(input) {
      const { text, droppedLines } = leaveOutNoise(input, [noiseRules]);
      return { text, stages: droppedLines ? ["noise"] : [], droppedLines };
    },
  };
}
