import { expect, it } from "vitest";
import { afterFilters, outline, times } from "../../../../support/filter-step.js";

const pytest = (at) => `tests/test_vans.py::test_parcel_${at} PASSED [ 50%]`;
const tick = (at) => `  ✓ loads parcel number ${at}`;
const cargo = (at) => `test vans::parcel_${at} ... ok`;
const go = (at) => [`=== RUN   TestParcel${at}`, `--- PASS: TestParcel${at} (0.00s)`];
const crate = (at) => `   Compiling part${at} v1.0.0`;

it.each([
  ["pytest", "-xvs", pytest],
  ["python -m pytest", "tests/test_vans.py", pytest],
  ["pytest", "--durations=0", pytest],
  ["vitest run", "--reporter=verbose", tick],
  ["jest", "--verbose", tick],
  ["jest", "vans", tick],
  ["mocha", "test/vans.spec.js", tick],
  ["mocha", "spec/depot/vans.mjs", tick],
  ["go test ./...", "-v", go],
  ["cargo test", "parcel", cargo],
  ["cargo build", "-vv", crate],
  ["python -m unittest", "vans.Parcels", (at) => `test_${at} (vans.Parcels.test_${at}) ... ok`],
  ["gradle test", "--info", (at) => `VansTest > parcel${at}() PASSED`],
  [
    "mvn test",
    "-Dtest=Van*",
    (at) => `[INFO] Tests run: 1, Failures: 0, Errors: 0, Skipped: 0, Time elapsed: 0 s - in V${at}`,
  ],
  ["npm ci", "--loglevel http", (at) => `npm http fetch GET 200 https://registry.example/part${at} 20ms`],
  ["curl https://example.com", "-sv", (at) => `* TLSv1.3 (IN), TLS handshake, Certificate (${at}):`],
])("`%s %s` keeps up to 60 items", (command, request, item) => {
  const modest = [times(60, item), "end"].flat(2);
  expect(afterFilters(`${command} ${request}`, modest)).toEqual(modest);
  expect(outline(afterFilters(command, modest))).toContain("…");
  expect(outline(afterFilters(`${command} ${request}`, times(61, item), "end"))).toContain("…");
});

it("counts each kind of noise by itself", () => {
  const tests = times(20, cargo);
  expect(outline(afterFilters("cargo test -v", times(200, crate), tests, "end"))).toEqual([
    "…",
    crate(199),
    ...tests,
    "end",
  ]);
});

it("finds the request in a variable, and in the script that a package manager echoes", () => {
  const ticks = [...times(30, tick), "Test Suites: 1 passed, 1 total"];
  expect(outline(afterFilters("npm test", ticks))).toContain("…");
  expect(afterFilters("VERBOSE=1 npm test", ticks)).toEqual(ticks);
  expect(afterFilters("npm test", "> jest --verbose", ticks).slice(1)).toEqual(ticks);
});

it("keeps every field of an API response", () => {
  const release = (at) => ({
    id: at,
    assets_url: `https://api.github.com/repos/a/b/releases/${at}/assets`,
    draft: false,
  });
  const body = JSON.stringify(times(40, release), null, 2).split("\n");
  expect(afterFilters("gh api repos/a/b/releases", body)).toEqual(body);
});

it.each(["gh issue view 7", "git log -1", "curl https://example.com/report"])(
  "keeps a run that is quoted in what `%s` fetched",
  (command) => {
    const quoted = [...times(90, pytest), "Is that right?"];
    expect(afterFilters(command, quoted)).toEqual(quoted);
  },
);
