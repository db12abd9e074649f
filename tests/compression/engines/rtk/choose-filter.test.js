import { expect, it } from "vitest";
import { loadBuiltinFilters } from "../../../../src/main/catalog/builtin-filters.ts";
import { chooseFilter } from "../../../../src/main/compression/engines/rtk/choose-filter.ts";
import { parseJsonFilters } from "../../../../src/main/compression/engines/rtk/json/schema.ts";
import { rtkConfigSchema } from "../../../../src/shared/settings/rtk.ts";
import { commandPassage } from "../../../support/results.js";

const JEST = "PASS test/cart.test.js\nTest Suites: 1 passed, 1 total";

function own(id, source, match, priority) {
  const json = { id, label: id, category: "test", match, priority };
  return parseJsonFilters(json, source, JSON.stringify(json))[0];
}

function choose(command, text, filters = [], config = {}) {
  const passage = command ? commandPassage(command, text) : { text, kind: "shell", commands: [] };
  const choice = chooseFilter(passage, [...filters, ...loadBuiltinFilters()], rtkConfigSchema.parse(config));
  return { ...choice, ids: choice.filters.map(({ id }) => id) };
}

it("prefers a project's filter to a global one, and both to the built-ins", () => {
  const project = own("project", "project", { patterns: ["^PASS"] }, 0);
  const global = own("global", "global", { commands: ["^jest"] }, 100);
  expect(choose("npx jest", JEST, [project, global]).ids).toEqual(["project"]);
  expect(choose("npx jest", JEST, [global]).ids).toEqual(["global"]);
  expect(choose("npx jest", JEST, [project, global], { customFiltersEnabled: false }).ids).toEqual(["test-jest"]);
});

it("within a scope goes by output type, then command, then content", () => {
  const ranked = [
    own("type", "global", { outputTypes: ["test-jest"] }, 1),
    own("command", "global", { commands: ["^JEST"] }, 2),
    own("content", "global", { patterns: ["^test suites"] }, 3),
  ];
  for (const [at, { id }] of ranked.entries()) expect(choose("jest", JEST, ranked.slice(at)).ids).toEqual([id]);
});

it("breaks ties by priority, then id", () => {
  const match = { commands: ["jest"] };
  const filters = [own("a", "global", match, 10), own("c", "global", match, 90), own("b", "global", match, 90)];
  expect(choose("jest", JEST, filters).ids).toEqual(["b"]);
});

it("matches a user's filter against the last command of a chain, unless a pipe reshaped its output", () => {
  const filters = [own("deploy", "global", { commands: ["^deploy"] })];
  expect(choose("build && deploy | tail", "done", filters).ids).toEqual(["deploy"]);
  expect(choose("deploy && notify", "done", filters).ids).toEqual([]);
  expect(choose("deploy | grep done", "done", filters).ids).toEqual([]);
});

it.each([
  ["^\\./deploy\\.sh", "./deploy.sh prod"],
  ["^\\./deploy\\.sh", "cd ops && STAGE=prod timeout 60 ./deploy.sh 2>&1 | tail"],
  ["^\\./deploy\\.sh", "bash -lc './deploy.sh'"],
  ["^deploy\\.sh", "./deploy.sh"],
  ["^npx wrangler", "sudo npx wrangler deploy"],
  ["^wrangler deploy", "npx wrangler@3 deploy"],
  ["^python -m mytool", "python -m mytool sync"],
  ["^uv run foo", "uv run foo"],
  ["^bin/rails", "bin/rails db:migrate"],
  ["^git -C ops pull", "git -C ops pull"],
  ["^CI=1 make", "CI=1 make"],
  ['^psql -c "vacuum', 'psql -c "vacuum verbose"'],
  ["^\\.\\\\deploy\\.ps1", ".\\deploy.ps1"],
])("matches the user's pattern %s against %s", (pattern, command) => {
  const filters = [own("mine", "global", { commands: [pattern] })];
  expect(choose(command, "done", filters).ids).toEqual(["mine"]);
  expect(choose(`${command}; notify`, "done", filters).ids).not.toContain("mine");
});

it("obeys the lists of enabled and disabled filters, and still reports what it detected", () => {
  expect(choose("jest", JEST, [], { disabledFilters: ["test-jest"] })).toMatchObject({
    ids: [],
    detection: { type: "test-jest" },
  });
  expect(choose("jest", JEST, [], { enabledFilters: ["make"] }).ids).toEqual([]);
  expect(choose("jest", JEST, [], { enabledFilters: ["test-jest"] }).ids).toEqual(["test-jest"]);
});

it("is surest when the command and the output agree", () => {
  const confidences = [choose("jest", JEST), choose("npm test", JEST), choose("jest", "…")].map(
    ({ detection }) => detection.confidence,
  );
  expect(confidences).toEqual([1, 0.8, 0.7]);
  expect(choose("npm test", JEST).detection).toMatchObject({
    type: "test-jest",
    command: "npm test",
    category: "test",
  });
});

it.each([
  ["df -h", "Filesystem Size", "shell-df"],
  ["git diff", "diff --git a/a b/a", "git-diff"],
  ["./deploy", "fatal: no route", "generic-error"],
  ["./deploy", "all is well", "unknown"],
  [undefined, "$ git status\nOn branch main", "git-status"],
  ["npm test", "FAIL tests/example.test.ts\nError: boom", "test-jest"],
])("detects %s printing %j as %s", (command, text, type) => {
  expect(choose(command, text).detection.type).toBe(type);
});
