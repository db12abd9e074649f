import { expect, it } from "vitest";
import { afterFilters, outline, times } from "../../../../support/filter-step.js";

const RUNS = {
  vitest: (at) => ` ✓ src/vans.test.ts > loads parcel ${at} 3ms`,
  jest: (at) => `  ✓ loads parcel ${at}`,
  "bun test": (at) => `(pass) loads parcel ${at} [0.20ms]`,
  "playwright test": (at) => `  ✓  ${at} vans.spec.ts:3:1 › loads a parcel (1.1s)`,
  "go test ./...": (at) => `--- PASS: TestParcel${at} (0.01s)`,
  "cargo nextest run": (at) => `        PASS [   0.012s] vans parcel_${at}`,
  ctest: (at) => `${at}/99 Test #${at}: parcel_${at} ....   Passed    0.02 sec`,
  bats: (at) => `ok ${at} loads a parcel`,
  "dotnet test": (at) => `  Passed Vans.Parcel${at} [4 ms]`,
  "mvn test": (at) => `[INFO] Tests run: 4, Failures: 0, Errors: 0, Skipped: 0, Time elapsed: 0.1 s -- in P${at}Test`,
  "gradle build": (at) => `> Task :part${at}:compileJava UP-TO-DATE`,
  "turbo run test": (at) => `part${at}:test: cache miss, executing 0123456789abcdef`,
  "nx run-many": (at) => `  ✔  nx run part${at}:test (2s)`,
  "make check": (at) => `make[1]: Nothing to be done for 'all-${at}'.`,
  "npm ci": (at) => `npm http fetch GET 200 https://registry.example/part${at} 20ms`,
};
const amid = (command, line) =>
  outline(afterFilters(command, times(40, RUNS[command]), line, times(40, RUNS[command]), "end"));

it.each([
  ["vitest", " ✓ src/vans.test.ts > starts 4ms (retry x1)"],
  ["vitest", " ✓ src/maps.test.ts (9 tests | 2 todo) 4ms"],
  ["vitest", " ✓ src/maps.test.ts (0 test) 1ms"],
  ["vitest", " ✓ src/vans.test.ts > starts 2950ms"],
  ["jest", "  ✓ starts (1 m 5 s)"],
  ["jest", "  ✓ starts [flaky]"],
  ["bun test", "(pass) starts (attempt 3) [0.30ms]"],
  ["playwright test", "  ✓  7 vans.spec.ts:9:1 › starts (1.2m)"],
  ["go test ./...", "--- PASS: TestStarts (12.40s)"],
  ["go test ./...", "?   \texample.com/maps\t[no test files]"],
  ["go test ./...", "=== CONT  TestNeverEnds"],
  ["cargo nextest run", "        PASS [  41.007s] vans starts"],
  ["ctest", "50/99 Test #50: starts ....   Passed   58.10 sec"],
  ["ctest", "Start 77: never_ends".padStart(24)],
  ["bats", "ok 41 starts # retried once"],
  ["bats", "ok 41 sta…5120 tokens truncated…cel"],
  ["dotnet test", "  Passed Vans.Starts [9 s]"],
  ["mvn test", "[INFO] Tests run: 0, Failures: 0, Errors: 0, Skipped: 0, Time elapsed: 0.1 s -- in MapsTest"],
  ["gradle build", "> Task :maps:compileTestKotlin NO-SOURCE"],
  ["gradle build", "> Task :maps:integrationTest FROM-CACHE"],
  ["gradle build", "> Task :maps:testDebugUnitTest UP-TO-DATE"],
  ["turbo run test", "maps:test: cache hit, replaying logs 0123456789abcdef"],
  ["nx run-many", "  ✔  nx run maps:test  [local cache]"],
  ["make check", "make[1]: Nothing to be done for 'check'."],
  ["npm ci", "npm http fetch GET 200 https://registry.example/maps 30020ms"],
])("`%s` keeps %j", (command, line) => {
  const sent = amid(command, line);
  expect(sent).toContain(line);
  expect(sent.filter((each) => each === "…").length).toBeGreaterThanOrEqual(2);
  expect(sent.length).toBeLessThan(10);
});

it.each(["retries a failed upload 3ms", "skips an empty row 3ms", "is a little slower 40ms"])(
  "a test that %s is no sign",
  (name) => expect(amid("vitest", ` ✓ src/vans.test.ts > ${name}`)).toEqual(["…", "end"]),
);

it.each([
  ["pytest", (name, verdict, at) => `tests/test_vans.py::${name} ${verdict} [ ${at}%]`, "RERUN"],
  ["pytest", (name, verdict, at) => `[gw${at % 2}] [ ${at}%] ${verdict} tests/test_vans.py::${name}`, "RERUN"],
  ["gradle test", (name, verdict) => `VansTest > ${name}() ${verdict}`, "FAILED"],
])("`%s` keeps the pass of a test that also failed", (command, line, verdict) => {
  const passes = times(30, (at) => line(`test_${at}`, "PASSED", at));
  const tries = [line("test_starts", verdict, 40), line("test_starts", "PASSED", 41)];
  expect(outline(afterFilters(command, tries, passes, "end"))).toEqual([...tries, "…", "end"]);
});

it("takes many slow lines for a class of their own", () => {
  const fetch = (ms) => (at) => `npm http fetch GET 200 https://registry.example/part${at} ${ms}ms`;
  const sent = afterFilters("npm ci", times(200, fetch(4)), times(60, fetch(700)), fetch(9000)(0), "end");
  expect(outline(sent)).toEqual(["…", fetch(9000)(0), "end"]);
});

it("keeps check marks that a test printed", () => {
  const printed = ["stdout | src/vans.test.ts > seeds", times(20, (at) => `  ✓ created van ${at}`), ""].flat();
  expect(outline(afterFilters("vitest", printed, times(20, RUNS.vitest), "end"))).toEqual([...printed, "…", "end"]);
});

const ticks = (indent) => times(20, (at) => `${indent}✓ emptied depot ${at}`);

it.each([
  ["vitest", " ", [" RUN  v3.2.4 /app", times(20, RUNS.vitest), " Test Files  1 passed (1)"]],
  ["bun test", "", ["bun test v1.2.0", times(20, RUNS["bun test"]), "Ran 20 tests across 1 file."]],
  ["jest", "  ", [times(20, RUNS.jest), "Tests:       20 passed, 20 total"]],
  ["mocha", "  ", [times(20, RUNS.jest), "  20 passing (4ms)"]],
])("another program's check marks beside `%s` are no passing tests", (runner, indent, run) => {
  for (const lines of [
    [ticks(indent), ...run],
    [...run, ticks(indent)],
  ]) {
    expect(outline(afterFilters(`./reset; ${runner}`, ...lines, "end"))).toEqual(expect.arrayContaining(ticks(indent)));
  }
});

it("does not take a status that repeats for the numbers of tests", () => {
  const answers = times(60, (at) => `ok 200 /parcels/${at}`);
  expect(outline(afterFilters("./probe", answers))).toEqual(answers);
});

it.each([
  ["make", RUNS["make check"], "targets with nothing to do"],
  ["cargo build", (at) => `       Fresh part${at} v1.0.0`, "up-to-date crates"],
])("`%s` does not say that it built what was up to date", (command, line, what) => {
  expect(afterFilters(command, times(90, line), "end")[0]).toContain(`lines of ${what} left out`);
});

it("keeps what Terraform was waiting for when it failed", () => {
  const waits = times(30, (at) => `aws_db.vans: Still destroying... [id=7, ${at}0s elapsed]`);
  expect(outline(afterFilters("terraform apply", waits, "Error: timeout"))).toEqual(["…", waits[29], "Error: timeout"]);
});

it("keeps the last whole state of a watched run, when the output ends within the next", () => {
  const jobs = (count) => times(count, (at) => `* parcels on runner ${at} (ID ${at})`);
  const state = (count) => ["Refreshing run status every 3 seconds.", "* main ci · 17", "JOBS", ...jobs(count)];
  expect(outline(afterFilters("gh run watch", state(20), state(20), state(2)))).toEqual([
    "…",
    ...state(20),
    ...state(2),
  ]);
});
