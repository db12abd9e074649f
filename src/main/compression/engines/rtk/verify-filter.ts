import { compileFilter } from "./compile-filter.ts";
import type { FilterDefinition } from "./filter.ts";

export interface TestOutcome {
  filterId: string;
  testName: string;
  passed: boolean;
  actual: string;
  expected: string;
}

function withoutFinalNewlines(text: string): string {
  let end = text.length;
  while (text[end - 1] === "\n") end--;
  return text.slice(0, end);
}

/** Runs a filter's inline tests. */
export function verifyFilter(definition: FilterDefinition): TestOutcome[] {
  const filter = compileFilter(definition);
  return filter.tests.map((test) => {
    const actual = withoutFinalNewlines(filter.apply(test.input).text);
    const expected = withoutFinalNewlines(test.expected);
    return { filterId: definition.id, testName: test.name, passed: actual === expected, actual, expected };
  });
}
