import { expect, it } from "vitest";
import { afterFilters, outline, times } from "../../../../support/filter-step.js";

const ticks = (indent) => times(20, (at) => `${indent}✓ ships parcel number ${at}`);

it("keeps the file of a wrapped row of pytest's progress", () => {
  const row = (start, percent) => `${start.padEnd(72, ".")} [ ${percent}%]`;
  const [routes, skips] = [row("tests/test_routes.py ", 30), row("..x..s", 70)];
  const others = times(4, (at) => row(`tests/test_zone${at}.py `, 80));
  const dots = times(4, () => row("", 50));
  const output = ["tests/test_maps.py F [ 1%]", others, routes, dots, skips, others, "", "1 failed"];
  expect(outline(afterFilters("pytest", output)).slice(0, 6)).toEqual([output[0], "…", routes, "…", skips, "…"]);
});

it("keeps the file and suites of a Jest test that stays for being slow", () => {
  const slow = "      ✓ finds a van (4100 ms)";
  const file = (name, last = []) => [`PASS ${name}.test.js`, `  ${name}`, "    at night", ticks("      "), last];
  const sent = afterFilters("jest", file("maps"), file("vans", slow), file("zones"), "", "Tests: 61 passed");
  expect(outline(sent).slice(0, 7)).toEqual(["…", "PASS vans.test.js", "  vans", "    at night", "…", slow, "…"]);
});

it("keeps a Mocha suite that a test's own output breaks into, and the test that printed", () => {
  const suite = (name, rest = []) => ["", `  ${name}`, ticks("    "), rest];
  const rest = ["no map, guessing", ticks("    "), "    1) finds a van"];
  const sent = afterFilters("mocha", suite("maps"), suite("vans", rest), "", "  60 passing (9ms)");
  expect(outline(sent).slice(3, 9)).toEqual(["  vans", "…", rest[0], rest[1][0], "…", rest[2]]);
});

it("keeps the Gradle task of a skipped test that follows passing ones", () => {
  const task = (name) => [`> Task :${name}:e2e`, times(20, (at) => `RouteTest > ${name}${at}() PASSED`)];
  const sent = afterFilters(
    "gradle e2e",
    task("maps"),
    task("vans"),
    "RouteTest > night() SKIPPED",
    "BUILD SUCCESSFUL",
  );
  expect(outline(sent).slice(0, 4)).toEqual(["…", "> Task :vans:e2e", "…", "RouteTest > night() SKIPPED"]);
});

it("keeps the directory that make has returned to", () => {
  const compile = times(9, (at) => `gcc -O2 -Wall -Iinclude -c part${at}.c`);
  const change = (verb, depth, path) => `make[${depth}]: ${verb} directory '${path}'`;
  const [enter, leave] = [change("Entering", 1, "/app/net"), change("Leaving", 1, "/app/net")];
  const inner = [change("Entering", 2, "/app/net/tls"), compile, change("Leaving", 2, "/app/net/tls")];
  const warning = "part8.c:2:7: warning: unused variable 'n'";
  const sent = afterFilters("make", compile, enter, inner, compile, warning, compile, leave, compile, "done");
  expect(outline(sent).slice(0, 7)).toEqual(["…", enter, "…", compile[8], warning, "…", leave]);
});

it("keeps the end of a suite whose start stays, so that later output is not taken for its own", () => {
  const passes = times(20, (at) => `  ✔ ships parcel ${at} (1.2ms)`);
  const sent = afterFilters("node --test", "▶ vans", "  ﹣ night (0.1ms) # SKIP", passes, "✔ vans (30ms)", "stray");
  expect(outline(sent).slice(2)).toEqual(["…", "✔ vans (30ms)", "stray"]);
});

it("keeps each task's own heading where tasks mix their lines", () => {
  const passes = (task) => times(20, (at) => `${task}:test: (pass) ships parcel ${at}`);
  const [maps, vans, skip] = ["maps:test: a.test.ts:", "vans:test: b.test.ts:", "maps:test: (skip) at night"];
  const sent = afterFilters("bun test", passes("zones"), maps, passes("maps"), vans, passes("vans"), skip, "done");
  expect(outline(sent).slice(0, 3)).toEqual(["…", maps, "…"]);
});

it("keeps the last state of each run that is watched", () => {
  const state = (run, mark) => [
    "Refreshing run status every 3 seconds. Press Ctrl+C to quit.",
    `${mark} main ci · ${run}`,
    times(9, (at) => `${mark} job ${at} of run ${run}`),
  ];
  const sent = afterFilters("gh run watch 1; gh run watch 2", state(1, "*"), state(1, "✓"), state(2, "*"));
  expect(outline(sent)).toEqual(["…", state(1, "✓"), state(2, "*")].flat(2));
});
