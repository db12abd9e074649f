import { parse } from "smol-toml";
import { expect, test } from "vitest";
import { compileTomlFilter } from "../../../../../src/main/compression/engines/rtk/toml/compile.ts";
import { parseTomlFilters } from "../../../../../src/main/compression/engines/rtk/toml/schema.ts";
import { tomlWith } from "../../../../support/user-filters.js";

const filtersOf = (toml) => parseTomlFilters(parse(toml, { integersAsBigInt: true }), "global", "digest").filters;
const compiled = (keys) => compileTomlFilter(filtersOf(tomlWith(keys))[0]);
const DAYS = "mon\ntue\nwed\nthu\nfri\n";

test.each([
  ["head_lines = 1", "mon\n... (4 lines omitted)", 4],
  ["tail_lines = 4", "... (1 lines omitted)\ntue\nwed\nthu\nfri", 1],
  ["head_lines = 2\ntail_lines = 1", "mon\ntue\n... (2 lines omitted)\nfri", 2],
  ["head_lines = 3\ntail_lines = 2", "mon\ntue\nwed\nthu\nfri", 0],
  ["head_lines = 0", "... (5 lines omitted)", 5],
  ["max_lines = 4", "mon\ntue\nwed\nthu\n... (1 lines truncated)", 1],
  ["tail_lines = 3\nmax_lines = 2", "... (2 lines omitted)\nwed\n... (2 lines truncated)", 4],
  ["keep_lines_matching = ['^t', 'd$']", "tue\nwed\nthu", 2],
  ["keep_lines_matching = ['sun']", "", 5],
  ["strip_lines_matching = ['.']\non_empty = 'no days'", "no days", 5],
  ["replace = [{ pattern = '^t', replacement = '#' }]\nstrip_lines_matching = ['#']", "mon\nwed\nfri", 2],
  ["match_output = [{ pattern = 'tue\\nwed', message = 'midweek' }]\nmax_lines = 0", "midweek", 5],
  ["match_output = [{ pattern = 'mon', unless = 'fri$', message = 'early' }]", "mon\ntue\nwed\nthu\nfri", 0],
])("%j gives RTK's text and counts the lines lost", (keys, text, droppedLines) => {
  expect(compiled(keys).apply(DAYS)).toMatchObject({ text, droppedLines });
  expect(compiled(keys).apply(DAYS.replaceAll("\n", "\r\n")).text).toBe(text);
});

test("cuts lines by code point, and leaves only dots when the width is tiny", () => {
  expect(compiled("truncate_lines_at = 4").apply("🎉🎉🎉🎉\n🎉🎉🎉🎉🎉").text).toBe("🎉🎉🎉🎉\n🎉...");
  expect(compiled("truncate_lines_at = 0").apply("a\n\nb").text).toBe("...\n\n...");
});

test("strips colours but not private escape sequences, and names the stages that changed the text", () => {
  expect(compiled("strip_ansi = true\nmax_lines = 9").apply("\x1b[32mok\x1b[m\x1b[?7h")).toEqual({
    text: "ok\x1b[?7h",
    stages: ["strip_ansi"],
    droppedLines: 0,
  });
});

test("orders filters by the bytes of their names", () => {
  const tables = ["b", "9", "a", "Z", "10"].map((id) => `[filters.${id}]\nmatch_command = 'x'`);
  expect(filtersOf(`schema_version = 1\n${tables.join("\n")}`).map(({ id }) => id)).toEqual(["10", "9", "Z", "a", "b"]);
});
