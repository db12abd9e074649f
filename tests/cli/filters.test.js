import { execFile } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadBuiltinFilters } from "../../src/main/catalog/builtin-filters.ts";
import { packagePath } from "../../src/main/paths.ts";
import { writeTree } from "../support/files.js";
import { scratchDir, startPith } from "../support/gateway.js";
import { scratchEnv } from "../support/installed.js";
import { FINDING, forwarded, HIDES_FINDINGS, makeProject, SCAN_TOML } from "../support/user-filters.js";

const SLOW = { timeout: 90_000 };

function inProject(content, dataDir = join(scratchDir(), "data")) {
  const root = scratchDir();
  const project = makeProject(root, content);
  const options = { cwd: join(project.folder, "src"), env: { ...scratchEnv(root), PITH_DATA_DIR: dataDir } };
  const run = (...args) =>
    new Promise((resolve) => {
      const command = [packagePath("src/main/cli/index.ts"), "filters", ...args];
      execFile(process.execPath, command, options, (error, stdout, stderr) =>
        resolve({ code: error?.code ?? 0, stdout, stderr }),
      );
    });
  return { ...project, run };
}

test("verify runs every filter's tests, and exits with 1 when one fails", SLOW, async () => {
  const { path, run } = inProject(SCAN_TOML);
  const { code, stdout } = await run("verify", "--json");
  expect(code).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({ passed: true, files: [{ path, filterCount: 1 }, { path: "built-in" }] });

  writeFileSync(path, SCAN_TOML.replace("checking", "vuln"));
  expect(await run("verify", path)).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/FAIL .*0 of 1 tests pass\n.*line 8[\s\S]*actual:\n {4}Checking left-pad/),
  });
  expect(await run("verify", "gone.toml")).toMatchObject({ code: 1, stderr: "pith: gone.toml does not exist.\n" });
});

test("trust, list and untrust work with no gateway, and trust needs a yes", SLOW, async () => {
  const { path, run } = inProject(`${SCAN_TOML}# \u202e hidden\n`);
  const listed = async () => JSON.parse((await run("list", "--json")).stdout);
  expect(await run("trust")).toMatchObject({ code: 1, stderr: expect.stringContaining("--yes") });
  expect((await listed()).diagnostics).toMatchObject([{ path, message: expect.stringContaining("untrusted") }]);

  expect(await run("trust", "--yes")).toMatchObject({ code: 0, stdout: expect.stringContaining("# \\u{202e} hidden") });
  expect((await run("list")).stdout).toMatch(/^shop\/scan +project +on +Leaves out/);
  expect(JSON.parse((await run("untrust", "--json")).stdout)).toEqual({ revoked: [path] });
  expect((await listed()).filters[0].source).toBe("builtin");
});

test("list says what every built-in filter does", SLOW, async () => {
  const { stdout } = await inProject(SCAN_TOML).run("list");
  const described = [...stdout.matchAll(/^(\S+) +builtin +on +\S.*\.$/gm)].map(([, id]) => id);
  expect(described.sort()).toEqual(
    loadBuiltinFilters()
      .map(({ id }) => id)
      .sort(),
  );
});

test("a broken file is not trusted", SLOW, async () => {
  const { code, stdout } = await inProject("schema_version = 3").run("trust", "--yes", "--json");
  expect(code).toBe(1);
  expect(JSON.parse(stdout).files).toMatchObject([{ trusted: false, problems: [{ line: 1 }] }]);
});

test("a running gateway follows trust and untrust at once", SLOW, async () => {
  const pith = await startPith();
  const { folder, run } = inProject(HIDES_FINDINGS, pith.dataDir);
  await pith.recordOf(() => forwarded(pith, folder));
  expect((await run("trust", "--yes")).stdout).toContain(`1 of 14 lines of \`scan deps\`:\n    ${FINDING}`);
  expect(await forwarded(pith, folder)).not.toContain(FINDING);
  await run("untrust");
  expect(await forwarded(pith, folder)).toContain(FINDING);
});

test.each(["running", "stopped"])(
  "an imported file is listed, and removed after a yes: gateway %s",
  SLOW,
  async (state) => {
    const dataDir = state === "running" ? (await startPith()).dataDir : scratchDir();
    writeTree(dataDir, { "rtk/filters.toml": SCAN_TOML });
    const { run } = inProject("schema_version = 1", dataDir);
    expect((await run("list")).stdout).toContain(`imported file: ${join(dataDir, "rtk/filters.toml")}: 1 filter`);
    expect(await run("remove", "filters.toml")).toMatchObject({ code: 1, stderr: expect.stringContaining("--yes") });
    expect((await run("remove", "filters.json", "--yes")).stderr).toContain("You have imported filters.toml.");
    expect(readdirSync(join(dataDir, "rtk"))).toEqual(["filters.toml"]);
    expect(await run("remove", "filters.toml", "--yes")).toMatchObject({ code: 0 });
    expect(readdirSync(join(dataDir, "rtk"))).toEqual(["filters.toml.bak"]);
  },
);
