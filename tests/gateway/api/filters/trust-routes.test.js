import { execFileSync } from "node:child_process";
import { hash } from "node:crypto";
import { appendFileSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeTree } from "../../../support/files.js";
import { startPith } from "../../../support/gateway.js";
import {
  commandRequest,
  FINDING,
  forwarded,
  HIDES_FINDINGS,
  makeProject,
  SCAN_JSON,
  SCAN_OUTPUT,
  SCAN_TOML,
  tomlWith,
} from "../../../support/user-filters.js";

async function inProject(content = HIDES_FINDINGS, name = undefined) {
  const pith = await startPith();
  const { folder, path } = makeProject(pith.home, content, name);
  return {
    pith,
    folder,
    path,
    output: () => forwarded(pith, folder),
    files: async () => (await pith.client.call("listFilterTrust")).files,
    diagnostics: async () => (await pith.client.call("listFilters")).diagnostics,
    review: () => pith.client.call("reviewFilterFile", { query: { path } }),
    decide: (state, sha256 = hash("sha256", content)) =>
      pith.client.call("decideFilterTrust", { body: { path, sha256, state } }),
  };
}

test("a project's filter is off until approved, and off again after one byte changes", async () => {
  const { pith, path, output, files, decide, diagnostics } = await inProject();
  expect(await output()).toContain(FINDING);
  expect(await files()).toMatchObject([{ path, state: "pending", changed: false, filterCount: 1 }]);

  await decide("trusted");
  expect(await output()).not.toContain("VULN");
  await pith.restart();
  expect(await output()).toContain("[pith: 1 line left out");

  writeFileSync(path, HIDES_FINDINGS.replace("VULN", "VUL."));
  expect(await output()).toContain(FINDING);
  expect(await files()).toMatchObject([{ state: "pending", changed: true }]);
  expect(await diagnostics()).toMatchObject([{ path, message: expect.stringContaining("changed") }]);
});

test("a new file raises an event, for the tray", async () => {
  const { pith, output } = await inProject();
  const events = [];
  await new Promise((connected) => {
    const stop = pith.client.subscribe(
      (event) => events.push(event) && event.subject === "filters" && stop(),
      connected,
    );
  });
  await output();
  await expect.poll(() => events).toContainEqual({ type: "changed", subject: "filters" });
});

test("the prompt shows the file, its tests and what it would hide, until everything is erased", async () => {
  const { pith, folder, review } = await inProject();
  await pith.recordOf(() => pith.send("/v1/messages", commandRequest(join(folder, "src/deep"))));
  expect(await review()).toMatchObject({
    content: HIDES_FINDINGS,
    report: { passed: true, filtersWithoutTests: ["scan"] },
    rehearsals: [{ command: "scan deps", filterId: "scan", lineCount: 14, hiddenCount: 1, hidden: [FINDING] }],
  });
  await pith.client.call("eraseEverything");
  expect(await review()).toMatchObject({ recentResults: 0, rehearsals: [] });
});

test("the prompt shows what a filter would hide from coloured output, as it then does", async () => {
  const { pith, folder, review, decide } = await inProject(tomlWith("strip_lines_matching = ['^VULN']"));
  const coloured = SCAN_OUTPUT.replace(FINDING, `\x1b[31m${FINDING}\x1b[0m`);
  await pith.recordOf(() => pith.send("/v1/messages", commandRequest(folder, coloured)));
  expect((await review()).rehearsals).toMatchObject([{ hidden: [FINDING] }]);
  await decide("trusted");
  expect(await forwarded(pith, folder, coloured)).not.toContain(FINDING);
});

test("approval of content that has changed since it was shown is refused", async () => {
  const { path, review, decide, output } = await inProject(SCAN_TOML);
  const shown = await review();
  writeFileSync(path, HIDES_FINDINGS);
  await expect(decide("trusted", shown.sha256)).rejects.toMatchObject({ status: 409 });
  expect(await output()).toContain(FINDING);
});

test("ignoring ends the prompt until the file changes, and outranks trusting every project", async () => {
  const { pith, path, files, decide, output } = await inProject();
  await decide("ignored");
  expect(await files()).toMatchObject([{ state: "ignored" }]);
  await pith.configure({ rtkConfig: { trustProjectFilters: true } });
  expect(await output()).toContain(FINDING);
  appendFileSync(path, "\n");
  expect(await output()).not.toContain(FINDING);
  await pith.configure({ rtkConfig: { trustProjectFilters: false } });
  expect(await files()).toMatchObject([{ state: "pending", changed: true }]);
});

test("trust holds for one project alone, and can be revoked", async () => {
  const { pith, path, decide, output } = await inProject(SCAN_JSON, "filters.json");
  await decide("trusted");
  expect(await output()).not.toContain("Checking");
  expect(await forwarded(pith, makeProject(pith.dataDir, SCAN_JSON, "filters.json").folder)).toContain("Checking");
  expect(await pith.client.call("revokeFilterTrust", { query: { path } })).toEqual({ revoked: true });
  expect(await output()).toContain("Checking");
});

test("a project's filter comes before a global one", async () => {
  const { pith, decide, output } = await inProject();
  writeTree(pith.dataDir, { "rtk/filters.toml": SCAN_TOML });
  expect(await output()).not.toContain("Checking");
  await decide("trusted");
  expect(await output()).toContain("Checking");
});

test("a repository cannot vouch for itself, and trust needs the token", async () => {
  const { pith, folder, path, output } = await inProject();
  const sha256 = hash("sha256", HIDES_FINDINGS);
  writeTree(folder, { ".rtk/trust.json": JSON.stringify({ filtersTomlSha256: sha256 }) });
  const attempts = await Promise.all([
    pith.fetch("PUT", "/api/context/rtk/trust", { path, sha256, state: "trusted" }),
    pith.fetch("PUT", "/api/context/rtk/config", { trustProjectFilters: true }),
    pith.fetch("GET", `/api/context/rtk/trust/review?${new URLSearchParams({ path })}`),
  ]);
  expect(attempts.map(({ status }) => status)).toEqual([401, 401, 401]);
  expect(await output()).toContain(FINDING);
});

test("a file whose tests fail raises no prompt and cannot be trusted", async () => {
  const { output, files, decide } = await inProject(SCAN_TOML.replace("checking", "vuln"));
  await output();
  expect(await files()).toEqual([]);
  await expect(decide("trusted")).rejects.toThrow(/line 8: the test "keeps findings" of scan fails/);
});

test("only a project's filter file can be reviewed", async () => {
  const pith = await startPith();
  const review = pith.client.call("reviewFilterFile", { query: { path: join(pith.dataDir, "token") } });
  await expect(review).rejects.toMatchObject({ status: 400 });
});

function linkOutside(path, home) {
  writeFileSync(join(home, "elsewhere.toml"), HIDES_FINDINGS);
  symlinkSync(join(home, "elsewhere.toml"), path);
}

test.skipIf(process.platform === "win32").each([
  ["a pipe", (path) => execFileSync("mkfifo", [path]), /not a regular file/],
  ["a device", (path) => symlinkSync("/dev/zero", path), /not a regular file/],
  ["a folder", (path) => mkdirSync(path), /not a regular file/],
  ["a link out of the project", linkOutside, /outside the project/],
  ["a loop of links", (path) => symlinkSync(path, path), /ELOOP/],
  ["a file over the limit", (path) => writeFileSync(path, HIDES_FINDINGS + "#".repeat(2 ** 20)), /1 MiB/],
  ["deep nesting", (path) => writeFileSync(path, `a = ${"[".repeat(100_000)}`), /nested/],
])("%s in the file's place is skipped with its cause, and traffic goes on", async (_, put, cause) => {
  const { pith, path, output, diagnostics } = await inProject();
  await pith.configure({ rtkConfig: { trustProjectFilters: true } });
  rmSync(path);
  put(path, pith.home);
  expect(await output()).toContain(FINDING);
  expect(await diagnostics()).toMatchObject([{ path, level: "error", message: expect.stringMatching(cause) }]);
});

test("traffic goes on while a file's tests run away, and the file is then skipped", { timeout: 60_000 }, async () => {
  const doubling = "{ pattern = 'x', replacement = 'xx' },".repeat(40);
  const runaway = `replace = [${doubling}]\n[[tests.scan]]\nname = 'grows'\ninput = 'x'\nexpected = ''`;
  const { output, diagnostics } = await inProject(tomlWith(runaway));
  await output();
  const verdict = diagnostics();
  expect(await Promise.race([output(), verdict])).toContain(FINDING);
  expect(await verdict).toMatchObject([{ level: "error", message: expect.stringMatching(/take over|not be checked/) }]);
});
