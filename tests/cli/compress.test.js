import { join } from "node:path";
import { expect, test } from "vitest";
import { runCommand } from "../support/command.js";
import { writeTree } from "../support/files.js";
import { scratchDir } from "../support/gateway.js";

const LOG = `${"\x1b[33mwaiting for the database\x1b[0m\n".repeat(80)}Error: no route to db\n`;
const compress = (input, ...args) => runCommand(["compress", ...args], { input });

test("standard input and a file with a BOM give the same shorter text", async () => {
  const folder = scratchDir();
  writeTree(folder, { "build.log": `\uFEFF${LOG}` });
  const { stdout } = await compress(LOG);
  expect(stdout.match(/waiting for the database/g)).toHaveLength(1);
  expect(stdout).toContain("Error: no route to db");
  expect((await compress("", join(folder, "build.log"))).stdout).toBe(stdout);
});

test("mode off, and the output of a command that reads a file, pass unchanged", async () => {
  const source = "0,\n".repeat(200);
  expect((await compress(LOG, "--mode", "off")).stdout).toBe(LOG);
  expect((await compress(source, "--command", "cat table.py")).stdout).toBe(source);
});

test("--json adds the token counts and what changed", async () => {
  const { json } = await compress(LOG, "--json");
  expect(json.compressedTokens).toBeLessThan(json.originalTokens / 10);
  expect(json.changes[0].engine).toBe("lite");
});

test("a missing file and an input past the limit are refused by name", async () => {
  expect(await compress("", "absent.log")).toMatchObject({ code: 1, stderr: expect.stringContaining("absent.log") });
  expect(await compress(Buffer.alloc(65 * 2 ** 20))).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("64 MB"),
  });
});
