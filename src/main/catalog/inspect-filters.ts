import { z } from "zod";
import { describeProblem, type FilterProblem } from "../../shared/api/filters.ts";
import { ALL_ON, chooseFilter } from "../compression/engines/rtk/choose-filter.ts";
import { compileFilter } from "../compression/engines/rtk/compile-filter.ts";
import type { FilterDefinition } from "../compression/engines/rtk/filter.ts";
import { type JsonFilter, parseJsonFilters } from "../compression/engines/rtk/json/schema.ts";
import { TomlFilterError } from "../compression/engines/rtk/toml/compile.ts";
import { parseTomlFilters } from "../compression/engines/rtk/toml/schema.ts";
import { verifyFilter } from "../compression/engines/rtk/verify-filter.ts";
import { originOfCommand, passageOf } from "../reading/classify.ts";
import { FileSyntaxError, type KeyPath, type ParsedFile } from "./file-syntax.ts";
import { type FilterText, type Inspection, rejection } from "./filter-inspection.ts";
import { parseFilterText } from "./filter-syntax.ts";

const MAX_PROBLEMS = 100;
/** A few replacements can make a small sample huge. */
const MAX_ACTUAL_CHARS = 20_000;

interface Finding {
  level: FilterProblem["level"];
  path: KeyPath;
  message: string;
}

interface Entry {
  definition: FilterDefinition;
  testsPath: KeyPath;
}

/** Parses a filter file, compiles its filters and runs their inline tests. The time it takes is up to the file. */
export function inspectFilters(file: FilterText): Inspection {
  let parsed: ParsedFile;
  try {
    parsed = parseFilterText(file.text, file.format);
  } catch (error) {
    if (error instanceof FileSyntaxError) return rejection(error.message, error.line);
    throw error;
  }
  const findings: Finding[] = [];
  const located = (list: Finding[]): FilterProblem[] =>
    list.slice(0, MAX_PROBLEMS).map(({ level, path, message }) => ({ level, line: parsed.lineOf(path), message }));
  let entries: Entry[];
  try {
    entries = (file.format === "rtk-toml-v1" ? tomlEntries : jsonEntries)(parsed.value, file, findings);
  } catch (error) {
    if (error instanceof z.core.$ZodError) return { filters: [], problems: located(error.issues.flatMap(findingsOf)) };
    throw error;
  }

  const failures: Finding[] = [];
  const outcomes = entries.flatMap(({ definition, testsPath }) =>
    verifyFilter(definition).map((outcome, at) => {
      const message = `the test "${outcome.testName}" of ${definition.id} fails`;
      if (!outcome.passed) failures.push({ level: "error", path: [...testsPath, at], message });
      return outcome.passed ? outcome : { ...outcome, actual: outcome.actual.slice(0, MAX_ACTUAL_CHARS) };
    }),
  );
  const filters = entries.map(({ definition }) => ({
    id: definition.id,
    testCount: compileFilter(definition).tests.length,
  }));
  const warnings = located(findings);
  return {
    filters: failures.length ? [] : entries.map(({ definition }) => definition),
    problems: [...located(failures), ...warnings],
    report: {
      sha256: file.sha256,
      passed: !failures.length,
      filters,
      outcomes,
      filtersWithoutTests: filters.filter(({ testCount }) => !testCount).map(({ id }) => id),
      warnings: warnings.map(describeProblem),
    },
  };
}

function findingsOf(issue: z.core.$ZodIssue): Finding[] {
  const at = (path: KeyPath, cause: string): Finding => {
    return { level: "error", path, message: path.length ? `${path.join(".")}: ${cause}` : cause };
  };
  if (issue.code === "unrecognized_keys") return issue.keys.map((key) => at([...issue.path, key], "unknown key"));
  return [at(issue.path, issue.message)];
}

function tomlEntries(value: unknown, { source, sha256 }: FilterText, findings: Finding[]): Entry[] {
  const { filters, strayTests } = parseTomlFilters(value, source, sha256);
  for (const id of strayTests) {
    findings.push({ level: "warning", path: ["tests", id, 0], message: `there are tests for ${id}, but no filter` });
  }
  return filters.flatMap((definition) => {
    const { id } = definition;
    try {
      compileFilter(definition);
    } catch (error) {
      if (!(error instanceof TomlFilterError)) throw error;
      const path = ["filters", id, ...error.path];
      findings.push({ level: "warning", path, message: `${id} is skipped: ${error.message}` });
      return [];
    }
    return { definition, testsPath: ["tests", id] };
  });
}

function jsonEntries(value: unknown, { source, sha256 }: FilterText, findings: Finding[]): Entry[] {
  return parseJsonFilters(value, source, sha256).flatMap((definition, index) => {
    const path = Array.isArray(value) ? [index] : [];
    const warn = (message: string) => findings.push({ level: "warning", path, message: `${definition.id}${message}` });
    const spec = definition.spec as JsonFilter;
    const { warnings = [] } = compileFilter(definition);
    for (const warning of warnings) warn(`: ${warning}`);
    if (warnings.length && !safeguardsOf(spec).every(compiles)) {
      warn(" is skipped: without that pattern it would hide lines that it is meant to keep");
      return [];
    }
    const { commands, patterns, outputTypes } = spec.match;
    if (!outputTypes.length && ![...commands, ...patterns].some(compiles)) {
      warn(" is skipped: it has no command, pattern or output type to match");
      return [];
    }
    for (const { name, command, input } of outputTypes.length ? [] : spec.tests) {
      const passage = command && passageOf(originOfCommand(command), input);
      if (passage && !chooseFilter(passage, [definition], ALL_ON).filters.length) {
        warn(` would not run on the command of its test "${name}"`);
      }
    }
    return { definition, testsPath: [...path, "tests"] };
  });
}

const safeguardsOf = ({ rules, preserve }: JsonFilter): string[] => [
  ...rules.includePatterns,
  ...rules.matchOutput.flatMap(({ unless }) => unless ?? []),
  ...preserve.errorPatterns,
  ...preserve.summaryPatterns,
];

function compiles(source: string): boolean {
  try {
    return Boolean(new RegExp(source));
  } catch {
    return false;
  }
}
