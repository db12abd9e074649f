import { describe, expect, it } from "vitest";
import { compileFilter } from "../../../../../src/main/compression/engines/rtk/compile-filter.ts";
import { parseJsonFilters } from "../../../../../src/main/compression/engines/rtk/json/schema.ts";
import { verifyFilter } from "../../../../../src/main/compression/engines/rtk/verify-filter.ts";

const base = { id: "own", label: "Own", category: "generic", match: {} };
const parse = (json) => parseJsonFilters(json, "global", JSON.stringify(json));
const compile = (json) => compileFilter(parse(json)[0]);

function issueOf(json) {
  try {
    parse(json);
  } catch (error) {
    return error.issues[0];
  }
}

describe("stages", () => {
  it.each([
    ["stripAnsi removes CSI sequences", { stripAnsi: true }, "\x1b[?25l\x1b[1;31mred\x1b[0m", "red", 0],
    [
      "filterStderr removes a leading label",
      { filterStderr: true },
      "stderr: a\nERR | b\nerror: c",
      "a\nb\nerror: c",
      0,
    ],
    [
      "replace is chained, global and case-sensitive",
      {
        replace: [
          { pattern: "a(\\d)", replacement: "b$1" },
          { pattern: "b1", replacement: "<$&>" },
        ],
      },
      "a1 a2 A1",
      "<b1> b2 A1",
      0,
    ],
    [
      "matchOutput ends the filter at the first rule that holds",
      {
        matchOutput: [
          { pattern: "^done$", message: "clean", unless: "WARN" },
          { pattern: "^DONE$", message: "noisy" },
        ],
        dropPatterns: ["noisy"],
      },
      "warn\ndone\n",
      "noisy",
      2,
    ],
    ["dropPatterns ignores case", { dropPatterns: ["^debug"] }, "DEBUG a\r\nb", "b", 1],
    ["includePatterns keeps what matches", { includePatterns: ["b"] }, "a\nb\nc\n", "b", 2],
    ["includePatterns keeps all when nothing matches", { includePatterns: ["z"] }, "a\nb", "a\nb", 0],
    [
      "collapsePatterns drops later copies anywhere",
      { collapsePatterns: ["w"] },
      "w 1\nx\n w 1 \nx\nw 2",
      "w 1\nx\nx\nw 2",
      1,
    ],
    ["truncateLineAt counts code points", { truncateLineAt: 5 }, "🙂🙂🙂🙂🙂🙂\n🙂🙂🙂🙂🙂", "🙂🙂...\n🙂🙂🙂🙂🙂", 0],
    ["truncateLineAt adds no dots at 3 or less", { truncateLineAt: 3 }, "abcdef", "abc", 0],
    [
      "deduplicate folds three or more lines that are not blank",
      { deduplicate: true },
      "a\na\nb\nb\nb\n\n\n\nc",
      "a\na\nb\n[line repeated 2x]\n[rtk:dropped 2 repeated lines]\n\n\n\nc",
      2,
    ],
    ["onEmpty replaces a blank result", { dropPatterns: ["a"], onEmpty: "nothing" }, "a\n ", "nothing", 1],
  ])("%s", (_title, rules, input, text, droppedLines) => {
    expect(compile({ ...base, rules }).apply(input)).toMatchObject({ text, droppedLines });
  });

  it("keeps the head, the preserved lines and the tail above maxLines, with no second copy after the head", () => {
    const filter = compile({
      ...base,
      rules: { maxLines: 5, headLines: 2, tailLines: 2 },
      preserve: { errorPatterns: ["error"] },
    });
    expect(filter.apply("a\nb\nc\nERROR\nd\nERROR\na\nz").text).toBe("a\nb\n[rtk:truncated 4 lines]\nERROR\nz");
  });

  it("ignores a pattern that does not compile, and says so", () => {
    const filter = compile({ ...base, rules: { dropPatterns: ["(", "a"] } });
    expect(filter.apply("a\n(").text).toBe("(");
    expect(filter.warnings).toEqual([expect.stringContaining('"("')]);
  });
});

describe("files", () => {
  it("hold one filter or an array, with the format's defaults", () => {
    expect(parse(base)).toMatchObject([{ id: "own", name: "Own", description: "", priority: 50, source: "global" }]);
    expect(new Set(parse([base, { ...base, id: "other" }]).map(({ digest }) => digest)).size).toBe(2);
  });

  it("may use the flat form, where collapse patterns turn deduplication on", () => {
    const flat = { id: "flat", name: "Flat", category: "test", commandTypes: ["test-jest"], stripPatterns: ["x"] };
    const filter = compile({ ...flat, collapsePatterns: ["never"] });
    expect(filter.outputTypes).toEqual(["test-jest"]);
    expect(filter.apply("x\na\na\na").text).toBe("a\n[line repeated 2x]\n[rtk:dropped 2 repeated lines]");
    expect(compile(flat).apply("x\na\na\na").text).toBe("a\na\na");
  });

  it("are refused with the place of an unknown key or a bad value", () => {
    expect(issueOf([base, { ...base, rules: { dropPattern: [] } }])).toMatchObject({
      path: [1, "rules"],
      keys: ["dropPattern"],
    });
    expect(issueOf({ ...base, priority: 101 }).path).toEqual(["priority"]);
    expect(issueOf(null).code).toBe("invalid_type");
  });
});

it("runs inline tests with no line cap, ignoring only final newlines", () => {
  const long = Array.from({ length: 500 }, (_, at) => at).join("\n");
  const tests = [
    { name: "long", input: long, expected: `${long}\n\n` },
    { name: "space", input: "a ", expected: "a" },
  ];
  expect(verifyFilter(parse({ ...base, tests })[0])).toMatchObject([
    { filterId: "own", testName: "long", passed: true },
    { testName: "space", passed: false, actual: "a ", expected: "a" },
  ]);
});
