import { clock, type Draft, figure, noun, ran, times, verb } from "./case.ts";

const pytestPasses = (count: number) =>
  times(count, (at) => `tests/test_${noun(at)}.py::test_${verb(at)}_${at} PASSED [${`${at + 1}`.padStart(3)}%]`);
const requests = (count: number, from = 0) =>
  times(count, (at) => `${clock(from + at)} INFO  [api] GET /v2/${noun(at)}s/${figure(from + at, 9000)} 200`);

export const LOGS: Draft[] = [
  {
    id: "pytest-failure",
    context: [
      ran(
        "pytest -v",
        "============ test session starts ============\ncollected 81 items\n",
        pytestPasses(80),
        "tests/test_tax.py::test_rounding FAILED [100%]\n\n============ FAILURES ============",
        "____________ test_rounding ____________\n\n>       assert tax_of(1999) == 380\nE       assert 379 == 380\n",
        "tests/test_tax.py:44: AssertionError\n============ 1 failed, 80 passed in 2.31s ============",
      ),
    ],
    question: "What did tax_of(1999) return?",
    gold: "379",
    evidence: ["tax_of(1999)", "379 == 380"],
  },
  {
    id: "pytest-passing-name",
    context: [
      ran(
        "pytest -v",
        "============ test session starts ============\ncollected 71 items\n",
        pytestPasses(70).toSpliced(35, 0, "tests/test_locale.py::test_swiss_francs PASSED [ 35%]"),
        "\n============ 71 passed in 1.87s ============",
      ),
    ],
    question: "What is the name of the only test function in tests/test_locale.py?",
    gold: "test_swiss_francs",
  },
  {
    id: "cargo-error-place",
    context: [
      ran(
        "cargo build",
        times(70, (at) => `   Compiling ${noun(at)}-${verb(at)} v0.${figure(at, 30)}.${at % 9}`),
        "error[E0308]: mismatched types\n  --> src/rates.rs:217:18\n    |\n217 |     let cents: u64 = rate;",
        "    |                ---   ^^^^ expected `u64`, found `f64`\n",
        'error: could not compile `shop` (bin "shop") due to 1 previous error',
      ),
    ],
    question: "On which line of src/rates.rs is the error?",
    gold: "217",
    evidence: ["rates.rs:217"],
  },
  {
    id: "service-error-midway",
    context: [
      ran(
        "docker logs api",
        requests(150),
        `${clock(150)} ERROR [api] payment gateway timed out for order ord_58213`,
        requests(150, 151),
      ),
    ],
    question: "For which order did the payment gateway time out?",
    gold: "ord_58213",
  },
  {
    id: "service-info-midway",
    context: [
      ran("docker logs api", requests(140), `${clock(140)} INFO  [pool] resized to 48 connections`, requests(140, 141)),
    ],
    question: "To how many connections was the pool resized?",
    gold: "48",
    evidence: ["resized to 48"],
  },
  {
    id: "npm-vulnerabilities",
    context: [
      ran(
        "npm install",
        times(40, (at) => `npm warn deprecated ${noun(at)}-${verb(at)}@1.${at}.0: This version is no longer supported`),
        "\nadded 812 packages, and audited 813 packages in 14s\n\n121 packages are looking for funding",
        "  run `npm fund` for details\n\n7 vulnerabilities (4 moderate, 3 high)",
      ),
    ],
    question: "How many vulnerabilities of high severity were reported?",
    gold: "3",
    evidence: ["3 high"],
  },
  {
    id: "coloured-retries",
    context: [
      ran(
        "./scripts/wait-for-db.sh",
        times(90, () => "\x1b[33mwaiting for the database to accept connections\x1b[0m"),
        "\x1b[31mgave up: pg-replica-3.internal refused the connection\x1b[0m",
      ),
    ],
    question: "Which host refused the connection?",
    gold: "pg-replica-3.internal",
  },
  {
    id: "traceback-own-frame",
    context: [
      ran(
        "python -m shop.importer",
        "Traceback (most recent call last):",
        '  File "/srv/shop/importer.py", line 63, in import_prices\n    sheet = frames.read(path)',
        times(
          24,
          (at) =>
            `  File "/srv/.venv/lib/python3.13/site-packages/frames/${noun(at)}.py", line ${figure(at, 800)}, in _${verb(at)}\n    return self._${verb(at + 1)}(key)`,
        ),
        "KeyError: 'unit_price'",
      ),
    ],
    question: "Which function of the project itself, rather than of a library, is in the traceback?",
    gold: "import_prices",
  },
  {
    id: "go-test-package",
    context: [
      ran(
        "go test -v ./...",
        times(50, (at) => `=== RUN   Test_${verb(at)}_${noun(at)}\n--- PASS: Test_${verb(at)}_${noun(at)} (0.00s)`),
        "PASS\nok  \tshop/orders\t0.412s\n=== RUN   TestLeapDay\n    calendar_test.go:31: got 2028-03-01, want 2028-02-29",
        "--- FAIL: TestLeapDay (0.00s)\nFAIL\nFAIL\tshop/calendar\t0.019s",
      ),
    ],
    question: "Which date did the failing test get?",
    gold: "2028-03-01",
  },
];
