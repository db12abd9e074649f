import { describe, expect, it } from "vitest";
import { loadBuiltinFilters } from "../../../../src/main/catalog/builtin-filters.ts";
import { parseJsonFilters } from "../../../../src/main/compression/engines/rtk/json/schema.ts";
import { failureLines, filtered, lostFailureLines, noisyRuns } from "../../../support/filters.js";
import { exchange, shortenAll } from "../../../support/shorten.js";

const runs = noisyRuns();
const run = (name) => runs.find((each) => each.name === name).output;
const lines = (count, line) => Array.from({ length: count }, (_, at) => line(at)).join("\n");
const passing = lines(80, (at) => `tests/test_cart.py::test_total_${at} PASSED [ ${at + 1}%]`);
const rtk = { pipeline: [{ engine: "rtk" }], catalog: { filters: loadBuiltinFilters() } };

function usersFilter(match, rules) {
  const json = { id: "own", label: "Own", category: "generic", match, rules };
  return parseJsonFilters(json, "global", JSON.stringify(json));
}

describe("failures", () => {
  it.each(runs.filter(({ name }) => name.endsWith(".fail")))(
    "keeps every failure line of $name",
    ({ command, output }) => {
      expect(failureLines(output).length).toBeGreaterThan(0);
      expect(lostFailureLines(output, filtered(command, output).text)).toEqual([]);
    },
  );

  it.each(["ImportError: no module named cart", "Killed", "Ошибка: файл не найден"])(
    "keeps %s after the totals",
    (end) => {
      expect(filtered("pytest -v", `${passing}\n80 passed\n${end}`).text).toBe(
        `[pith: 80 lines of passing tests left out of this view]\n80 passed\n${end}`,
      );
    },
  );

  it("shows where a log stops before its totals, and adds no verdict", () => {
    expect(filtered("pytest -v", passing).text).toBe(
      "[pith: 79 lines of passing tests left out of this view]\ntests/test_cart.py::test_total_79 PASSED [ 80%]",
    );
  });

  it("keeps the name of a test that hangs", () => {
    const output = `${lines(90, (at) => `=== RUN   Test${at}\n--- PASS: Test${at} (0.00s)`)}\n=== RUN   TestHangs\nKilled`;
    expect(filtered("go test -v ./...", output).text).toMatch(/^\[pith: 180 lines .*\n=== RUN {3}TestHangs\nKilled$/);
  });

  it("keeps check marks that are part of a failed assertion", () => {
    const diff = lines(9, (at) => `      ✓ step ${at} of the rendered report is complete`);
    const output = `FAIL test/report.test.js\n  ● report › renders\n\n${diff}\n\nTest Suites: 1 failed, 1 total`;
    expect(filtered("npx jest", output).text).toContain(diff);
  });

  it("keeps both lines of the guide's example", () => {
    const output = "FAIL tests/example.test.ts\nError: boom";
    expect(filtered("npm test", output).text).toBe(output);
  });
});

describe("recognition", () => {
  it.each(["npm test", "make check", "just test", "./scripts/ci.sh"])(
    "knows the runner behind %s by its output",
    (command) => {
      expect(filtered(command, run("vitest.fail")).rules[0]).toBe("test-vitest:noise");
    },
  );

  it("filters each part of a chain", () => {
    const { rules } = filtered("cargo build && pytest", run("cargo-build.pass") + run("pytest.pass"));
    expect(rules).toEqual(expect.arrayContaining(["cargo-build:noise", "test-pytest:noise"]));
  });

  it("sees a tool's output behind the prefixes and colour codes of a CI log", () => {
    const coloured = run("cargo-test.fail").replaceAll("... ok", "... ^[[32mok^[[0m");
    const log = coloured.replace(/^/gm, "test\tRun tests\t2026-03-12T09:14:10.1234567Z ");
    const { text, rules } = filtered("gh run view 42 --log-failed", log);
    expect(rules).toContain("test-cargo:noise");
    expect(text).toContain("test checkout::tests::rounds_to_whole_cents ... FAILED");
  });

  it("goes by the output when the request does not show the call", () => {
    const { last } = shortenAll([{ role: "tool", turn: 1, text: run("jest.pass") }], rtk);
    expect(last).toMatch(/^\[pith: \d+ lines of passing tests/);
  });

  it("leaves the result of a tool that is no shell to Lite", () => {
    expect(shortenAll(exchange("mcp__wiki__page", { id: 7 }, run("jest.pass")), rtk).last).toContain(
      "PASS test/cart.test.js",
    );
  });

  it("leaves unknown output whole", () => {
    const output = lines(300, (at) => `row ${at} was migrated to shard ${at % 7}`);
    expect(filtered("./migrate", output).text).toBe(output);
  });
});

describe("what the agent asked for", () => {
  it.each(["cat test.log", "sed -n 1,200p test.log", "pytest -v; cat test.log"])("is whole after %s", (command) => {
    expect(filtered(command, run("pytest.pass")).text).toBe(run("pytest.pass"));
  });

  it.each([
    "pytest -v | grep PASSED",
    "pytest -v 2>&1 | tail -20",
    "pytest -v -k total",
    "pytest -v tests/test_cart.py::TestCart",
  ])("keeps its lines after %s", (command) =>
    expect(filtered(command, `${passing}\n80 passed`).text).toBe(`${passing}\n80 passed`),
  );

  it("does not count a pipe on another command of the chain", () => {
    expect(filtered("git log | head -1 && pytest -v", `${passing}\n80 passed`).rules).toEqual(["test-pytest:noise"]);
  });
});

describe("a diff", () => {
  const context = lines(
    9,
    (at) => ` ✓ test/cart.test.js > adds item ${at} to the total (2 tests)\n   Compiling cart v1.${at}.0`,
  );
  const changes = `${lines(899, (at) => `+line ${at}`)}\n-require_login()`;
  const patch = `diff --git a/log b/log\nindex 1a2b3c4..5d6e7f8 100644\n--- a/log\n+++ b/log\n@@ -1,19 +1,917 @@\n${context}\n${changes}`;

  it("stays whole while the output before it is filtered", () => {
    expect(filtered("pytest -v && git diff", `${passing}\n${patch}`).text.endsWith(`\n${patch}`)).toBe(true);
    expect(filtered("pytest -v && git diff", `${passing}\n80 passed\n${patch}`).rules).toEqual(["test-pytest:noise"]);
  });

  it("stays whole when a pipe has cut its header off", () => {
    expect(filtered("git diff | tail -918", `${context}\n${changes}`).text).toBe(`${context}\n${changes}`);
  });

  it("is out of reach of a user's filter that would drop a changed line", () => {
    const filters = usersFilter({ commands: ["^git diff"] }, { dropPatterns: ["login"] });
    expect(filtered("git diff", patch, { filters }).text).toBe(patch);
  });
});

describe("a user's filter", () => {
  const output = `${lines(40, (at) => `syncing table ${at}`)}\nsynced\n`;

  it("gives its format's result and one marker with the true count", () => {
    const filters = usersFilter({ commands: ["^sync-db"] }, { dropPatterns: ["^syncing"] });
    expect(filtered("cd db && sync-db --all", output, { filters })).toMatchObject({
      text: expect.stringMatching(/^synced\n\[pith: 40 lines left out of this view\]\n?$/),
      rules: ["own:dropPatterns"],
      omits: true,
    });
  });

  it("does not hide the failure of an earlier command in a chain", () => {
    const filters = usersFilter({ commands: ["^sync-db"] }, { matchOutput: [{ pattern: "^synced$", message: "ok" }] });
    const failure = "FAILED tests/test_tax.py::test_rounding - assert 7 == 8";
    expect(filtered("./check; sync-db", `${failure}\n${output}`, { filters }).text).toContain(failure);
    expect(filtered("./check; sync-db", `checked\n${output}`, { filters }).text).toMatch(/^ok\n/);
  });

  it("has its own message marked as standing for the whole output", () => {
    const filters = usersFilter({ commands: ["^sync-db"] }, { matchOutput: [{ pattern: "^synced$", message: "ok" }] });
    expect(filtered("sync-db", output, { filters }).text).toMatch(/^ok\n\[pith: 41 lines left out/);
  });

  it("takes the line cap of the settings when it sets none", () => {
    const filters = usersFilter({ commands: ["^sync-db"] }, { headLines: 2, tailLines: 2 });
    const settings = { rtkConfig: { maxLinesPerResult: 10 } };
    expect(filtered("sync-db", output, { filters, settings }).text).toContain("[rtk:truncated 38 lines]");
  });

  it("never touches a file read", () => {
    const filters = usersFilter({ commands: ["."] }, { dropPatterns: ["^syncing"] });
    expect(filtered("cat sync.log", output, { filters }).text).toBe(output);
  });
});

it("offers the recall tool in a marker when the agent has it", () => {
  const { text } = filtered("pytest -v", `${passing}\n80 passed`, { recall: { tool: "pith_recall", ids: ["a", "b"] } });
  expect(text).toContain("pith_recall id=b");
});

it("a dry run keeps the list of what it would do", () => {
  const output = `${Array.from({ length: 90 }, (_, at) => ` + package-${at}==1.0`).join("\n")}\n`;
  expect(filtered("uv sync", output).omits).toBe(true);
  expect(filtered("uv sync --dry-run", output).text).toBe(output);
});

it("what a unittest case prints on its own line stays", () => {
  const passes = Array.from({ length: 70 }, (_, at) => `test_${at} (cart.Test.test_${at}) ... ok`).join("\n");
  const printed = "test_x (cart.Test.test_x) ... WARNING: using the fallback ... ok";
  expect(filtered("python -m unittest -v", `${passes}\n${printed}\n${passes}\nOK`).text).toContain(printed);
});

it("the text of a hit stays exact when it looks like a path", () => {
  const output = "./lib/a.js:3: see here\n./lib/b.js:4: and here\n";
  expect(filtered("grep -h here notes.md", output).text).toBe(output);
});

it.each([
  "grep -rn old src; sed -i s/old/new/ src/cart.py; grep -rn old src",
  "for word in old price; do grep -rn $word src; done",
  "grep -rno old src",
  "grep -rn old src src/cart.py",
])("a hit that `%s` prints twice is shown twice", (command) => {
  const output = "src/cart.py:4:old\n".repeat(2);
  expect(filtered(command, output).text).toBe(output);
});

it("knows its noise in lines that a terminal has padded", () => {
  const output = `${passing}\n80 passed`;
  expect(filtered("pytest -v", output.replaceAll("\n", "   \n")).text).toBe(filtered("pytest -v", output).text);
});
