import { expect, test } from "vitest";
import { selectLines } from "../../src/main/ledger/excerpts.ts";

test("a range counts the lines of the output inside Codex's JSON, and the whole comes back as it was", () => {
  const json = JSON.stringify({ chunk_id: "a1", exit_code: 0, output: "one\ntwo\nthree\nfour" });
  const result = `Script completed\nWall time 0.1 seconds\nOutput:\n${json}`;
  expect(selectLines(result, { startLine: 2, endLine: 3 })).toBe("two\nthree");
  expect(selectLines(result, {})).toBe(result);
});
