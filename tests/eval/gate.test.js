import { readFileSync } from "node:fs";
import { join } from "node:path";
import { countBy, sumBy, uniq } from "es-toolkit";
import { expect, test } from "vitest";
import { KINDS } from "../../src/main/eval/cases/case.ts";
import { CASES, CORPUS_HASH } from "../../src/main/eval/cases/index.ts";
import { measureRetention } from "../../src/main/eval/retention.ts";
import { MODES } from "../../src/shared/settings/modes.ts";

const baseline = JSON.parse(readFileSync(join(import.meta.dirname, "../fixtures/eval-baseline.json"), "utf8"));
const REFRESH = "If this is meant, run: node bin/pith.js eval --offline --json > tests/fixtures/eval-baseline.json";

/** Aging trades savings for retention, so either may give way a little. */
const slackOf = (mode) => (["aggressive", "ultra"].includes(mode) ? { points: 5, cases: 1 } : { points: 1, cases: 0 });

test("there are at least eight cases of each kind, and each shows its evidence when nothing is shortened", async () => {
  const counts = countBy(CASES, ({ kind }) => kind);
  for (const kind of KINDS) expect(counts[kind]).toBeGreaterThanOrEqual(8);
  expect(uniq(CASES.map(({ id }) => id))).toHaveLength(CASES.length);
  expect((await measureRetention(CASES, ["off"])).rows.flatMap(({ lost }) => lost)).toEqual([]);
  expect(baseline.corpusHash, REFRESH).toBe(CORPUS_HASH);
});

test.each(MODES.filter((mode) => mode !== "off"))("%s saves and keeps as much as its baseline", async (mode) => {
  const { rows } = await measureRetention(CASES, [mode]);
  const slack = slackOf(mode);
  const before = baseline.rows.filter((row) => row.mode === mode);
  for (const { kind, tokensSavedPct } of rows) {
    const least = before.find((row) => row.kind === kind).tokensSavedPct - slack.points;
    expect.soft(tokensSavedPct, `Savings on ${kind} fell. ${REFRESH}`).toBeGreaterThanOrEqual(least);
  }
  const lost = rows.flatMap((row) => row.lost);
  const allowed = sumBy(before, (row) => row.lost.length) + slack.cases;
  expect(lost.length, `It loses ${lost.join(", ")}. ${REFRESH}`).toBeLessThanOrEqual(allowed);
});
