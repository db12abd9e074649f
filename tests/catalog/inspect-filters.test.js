import { hash } from "node:crypto";
import { expect, test } from "vitest";
import { inspectFilters } from "../../src/main/catalog/inspect-filters.ts";
import { SCAN_JSON, SCAN_TOML, tomlWith } from "../support/user-filters.js";

const inspect = (format) => (text) => inspectFilters({ text, format, source: "global", sha256: hash("sha256", text) });
const toml = inspect("rtk-toml-v1");
const json = inspect("omniroute-json");

test.each([
  [toml, tomlWith("max_lines = "), 4, /Invalid TOML/],
  [toml, tomlWith("\nmax_line = 3"), 5, /filters.scan.max_line: unknown key/],
  [toml, tomlWith("max_lines = 3.0"), 4, /max_lines: must be a whole number/],
  [toml, tomlWith("max_lines = -1"), 4, /max_lines/],
  [toml, tomlWith("replace = [\n{ pattern = 'a' },\n]"), 5, /replace.0.replacement: is missing/],
  [toml, "\nschema_version = 2", 2, /schema_version: must be 1/],
  [toml, SCAN_TOML.replace('expected = "VULN', 'expected = "FINE'), 8, /the test "keeps findings" of scan fails/],
  [json, SCAN_JSON.replace('"Scanner",', '"Scanner"'), 5, /Invalid JSON: a comma is missing/],
  [json, SCAN_JSON.replace("dropPatterns", "drop"), 7, /rules.drop: unknown key/],
  [json, SCAN_JSON.replace("^checking", "^vuln"), 8, /the test "keeps findings" of scan-json fails/],
  [json, "", 1, /Invalid JSON/],
])("a broken file gives no filters, and its line and cause (%#)", (read, text, line, cause) => {
  const { filters, problems } = read(text);
  expect(filters).toEqual([]);
  expect(problems).toEqual([{ level: "error", line, message: expect.stringMatching(cause) }]);
});

test("a JSON file may have comments and trailing commas", () => {
  const { filters, problems } = json(
    `// ours\n${SCAN_JSON.replace('"Scanner",', '"Scanner", /* name */').replace(/]\s*$/, ",]")}`,
  );
  expect(problems).toEqual([]);
  expect(filters.map(({ spec }) => spec)).toEqual(json(SCAN_JSON).filters.map(({ spec }) => spec));
  expect(filters).toHaveLength(1);
});

test("a syntax error does not quote the file", () => {
  expect(JSON.stringify(toml("password hunter2"))).not.toContain("hunter2");
});

test.each([
  ["strip_lines_matching = [\n'ok',\n'(?=a)',\n]", 6, /scan is skipped: .*look-ahead/],
  ["strip_lines_matching = ['a']\nkeep_lines_matching = ['b']", 5, /scan is skipped: it sets both/],
  ["strip_lines_matching = ['(a{1000}){1000}']", 4, /scan is skipped: .*repeat count/],
])("a bad filter is skipped with its tests, and the rest load (%#)", (keys, line, cause) => {
  const rest = "[filters.other]\nmatch_command = 'x'\n[[tests.scan]]\nname = 'n'\ninput = 'a'\nexpected = 'b'";
  const { filters, problems, report } = toml(tomlWith(keys) + rest);
  expect(filters.map(({ id }) => id)).toEqual(["other"]);
  expect(problems).toEqual([{ level: "warning", line, message: expect.stringMatching(cause) }]);
  expect(report).toMatchObject({ passed: true, outcomes: [], filtersWithoutTests: ["other"] });
});

test("a file with no filters, other top-level keys and stray tests is valid", () => {
  const { report } = toml("schema_version = 1\nowner = 'me'\n[[tests.gone]]\nname = ''\ninput = ''\nexpected = ''");
  expect(report).toMatchObject({ passed: true, warnings: ["line 3: there are tests for gone, but no filter"] });
});

test("a JSON filter runs without a drop pattern that cannot compile, but not without one that keeps lines", () => {
  const withRule = (rule) => json(SCAN_JSON.replace('"rules": {', `"rules": { "${rule}": ["a(b"],`));
  expect(withRule("collapsePatterns").filters).toHaveLength(1);
  expect(withRule("includePatterns").filters).toEqual([]);
  expect(withRule("includePatterns").report.warnings.join()).toMatch(/Unterminated group.*is skipped/);
});

test("a JSON filter that could never run is skipped, and a test's command that it would miss is named", () => {
  const filterWith = (match, command) =>
    json(
      JSON.stringify({
        id: "a",
        label: "A",
        category: "test",
        match,
        tests: [{ name: "t", input: "", expected: "", command }],
      }),
    );
  for (const match of [{}, { commands: ["("] }]) expect(filterWith(match).filters).toEqual([]);
  expect(filterWith({ commands: ["^bin/seed"] }, "bin/seed --all").problems).toEqual([]);
  expect(filterWith({ commands: ["^bin/seed"] }, "./seed").report.warnings).toEqual([
    'line 1: a would not run on the command of its test "t"',
  ]);
});
