import { readdirSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { loadBuiltinFilters } from "../../src/main/catalog/builtin-filters.ts";
import { compileFilter } from "../../src/main/compression/engines/rtk/compile-filter.ts";
import { recognise } from "../../src/main/compression/engines/rtk/detect.ts";
import { verifyFilter } from "../../src/main/compression/engines/rtk/verify-filter.ts";
import { packagePath } from "../../src/main/paths.ts";
import { originOfCommand, passageOf } from "../../src/main/reading/classify.ts";
import { filtered } from "../support/filters.js";

const OMNIROUTE_IDS = `git-branch git-diff git-log git-status docker-build docker-logs docker-ps systemctl-status
  terraform-plan tofu-plan playwright test-cargo test-go test-jest test-pytest test-vitest error-stacktrace
  generic-output json-output biome build-eslint build-typescript build-vite build-webpack dotnet golangci-lint gradle
  make mypy nx prettier rubocop ruff turbo bundle-install composer npm-audit npm-install pip poetry-install uv-sync df
  du ps shell-find shell-grep shell-ls aws curl gcloud gh kubectl rsync ssh wget`.split(/\s+/);

const TROUBLE = [
  "Killed",
  "ImportError: no module named cart",
  "Ошибка: файл не найден",
  "  错误：找不到文件 🙂",
  "Itemation fault (core dumped)",
  "    a line  that no   filter knows",
];

const filters = loadBuiltinFilters();
const ids = filters.map(({ id }) => id);
const hasRules = (definition) => compileFilter(definition).noiseRules.finders.length > 0;

it("has at least 60 filters with rules, and every id of OmniRoute's, each in a file of its name", () => {
  expect(OMNIROUTE_IDS).toHaveLength(55);
  expect(ids).toEqual(expect.arrayContaining(OMNIROUTE_IDS));
  expect(filters.filter(hasRules).length).toBeGreaterThanOrEqual(60);
  expect(readdirSync(packagePath("filters")).sort()).toEqual(ids.map((id) => `${id}.filter.json`));
});

describe.each(filters)("$id", (definition) => {
  const filter = compileFilter(definition);

  it("passes its samples", () => {
    for (const { actual, expected, testName } of verifyFilter(definition)) expect(actual, testName).toBe(expected);
  });

  it("shortens a sample if it has rules", () => {
    expect(filter.tests.some(({ input, expected }) => expected.length < input.length)).toBe(hasRules(definition));
  });

  it("is chosen for each of its samples", () => {
    for (const { command, input, name } of filter.tests) {
      const chosen = recognise(passageOf(originOfCommand(command), input), filters);
      expect(
        chosen.map((each) => each.definition.id),
        name,
      ).toContain(definition.id);
    }
  });

  it("passes validation with what it makes of a long result", () => {
    for (const { command, input, name } of filter.tests) {
      const { skips } = filtered(command, `${input}\n`.repeat(20));
      expect(
        skips.filter(({ step }) => step === "rtk-filter"),
        name,
      ).toEqual([]);
    }
  });

  it("keeps an unknown line wherever it falls in its samples", () => {
    for (const { input } of filter.tests) {
      const lines = input.split("\n");
      for (let at = 0; at <= lines.length; at++) {
        const trouble = TROUBLE[at % TROUBLE.length];
        for (const line of at === lines.length ? TROUBLE : [trouble]) {
          const { text } = filter.apply(lines.toSpliced(at, 0, line).join("\n"));
          expect(text.split("\n"), `before line ${at + 1}`).toContain(line);
        }
      }
    }
  });

  it("counts in its markers exactly the lines that it left out", () => {
    for (const { input } of filter.tests) {
      const whole = input.split("\n");
      const sent = filter.apply(input).text.split("\n");
      const counts = sent.flatMap((line) => /^\[pith: (\d+) lines? of /.exec(line)?.[1] ?? []).map(Number);
      const shown = sent.filter((line) => !/^\[pith: \d+ /.test(line));
      expect(shown.length + counts.reduce((sum, count) => sum + count, 0)).toBe(whole.length);
    }
  });

  it("gives the same result for CRLF line ends", () => {
    for (const { input, expected } of filter.tests) {
      expect(filter.apply(input.replaceAll("\n", "\r\n")).text.replaceAll("\r\n", "\n")).toBe(expected);
    }
  });
});
