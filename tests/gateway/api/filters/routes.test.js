import { readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { writeTree } from "../../../support/files.js";
import { startPith } from "../../../support/gateway.js";
import {
  FINDING,
  forwarded,
  HIDES_FINDINGS,
  makeProject,
  SCAN_JSON,
  SCAN_OUTPUT,
  SCAN_TOML,
  tomlWith,
} from "../../../support/user-filters.js";

const tested = (pith, body) => pith.client.call("testFilters", { body });
const install = (pith, content, rest) =>
  pith.client.call("importFilters", { body: { action: "install", content, ...rest } });

test("the config route merges a change and refuses a bad one", async () => {
  const pith = await startPith();
  await pith.fetch("PUT", "/api/context/rtk/config", { intensity: "aggressive" });
  await pith.fetch("PUT", "/api/context/rtk/config", { disabledFilters: ["make"] });
  expect((await pith.fetch("PUT", "/api/context/rtk/config", { intensity: "wild" })).status).toBe(400);
  expect(await pith.client.call("getRtkConfig")).toMatchObject({ intensity: "aggressive", disabledFilters: ["make"] });
  const { filters } = await pith.client.call("listFilters");
  expect(filters.filter(({ enabled }) => !enabled)).toMatchObject([{ id: "make", source: "builtin" }]);
});

describe("global files", () => {
  test("are reloaded when they change or go", async () => {
    const pith = await startPith();
    writeTree(pith.dataDir, { "rtk/filters.toml": SCAN_TOML });
    expect(await forwarded(pith, pith.home)).not.toContain("Checking");
    writeTree(pith.dataDir, { "rtk/filters.toml": HIDES_FINDINGS });
    expect(await forwarded(pith, pith.home)).not.toContain(FINDING);
    rmSync(join(pith.dataDir, "rtk/filters.toml"));
    expect(await forwarded(pith, pith.home)).toBe(SCAN_OUTPUT);
  });

  test("include RTK's own, unless users' filters are off", async () => {
    const pith = await startPith();
    const config = process.platform === "darwin" ? "Library/Application Support" : ".config";
    writeTree(join(pith.home, config), { "rtk/filters.toml": SCAN_TOML });
    expect(await forwarded(pith, pith.home)).not.toContain("Checking");
    await pith.configure({ rtkConfig: { customFiltersEnabled: false } });
    expect(await forwarded(pith, pith.home)).toBe(SCAN_OUTPUT);
  });

  test.each([
    ["filters.toml", SCAN_TOML],
    ["filters.json", SCAN_JSON],
  ])("%s loads with a BOM, CRLF and no final newline", async (name, text) => {
    const pith = await startPith();
    writeTree(pith.dataDir, { [`rtk/${name}`]: `\ufeff${text.trimEnd().replaceAll("\n", "\r\n")}` });
    const { filters, diagnostics } = await pith.client.call("listFilters");
    expect(diagnostics).toEqual([]);
    expect(filters[0]).toMatchObject({ source: "global", path: join(pith.dataDir, "rtk", name) });
  });

  test("a broken one is reported, and the other still runs", async () => {
    const pith = await startPith();
    writeTree(pith.dataDir, { "rtk/filters.toml": tomlWith("oops"), "rtk/filters.json": SCAN_JSON });
    expect(await forwarded(pith, pith.home)).not.toContain("Checking");
    expect((await pith.client.call("listFilters")).diagnostics).toMatchObject([
      { source: "global", format: "rtk-toml-v1", level: "error", line: 4 },
    ]);
  });
});

describe("the tester", () => {
  test("keeps the error in the guide's example, with no token", async () => {
    const pith = await startPith();
    const body = { command: "npm test", text: "FAIL tests/example.test.ts\nError: boom" };
    const result = await (await pith.fetch("POST", "/api/context/rtk/test", body)).json();
    expect(result).toMatchObject({ text: body.text, compressed: false, detection: { command: "npm test" } });
    expect(result.compressedTokens).toBe(result.originalTokens);
    expect((await pith.fetch("POST", "/api/context/rtk/test", { text: "" })).status).toBe(400);
  });

  test("gives what traffic gets, and lays its config over the defaults", async () => {
    const pith = await startPith();
    await install(pith, SCAN_TOML);
    const body = { command: "scan deps", text: SCAN_OUTPUT };
    const result = await tested(pith, body);
    expect(result).toMatchObject({
      text: await forwarded(pith, pith.home),
      rulesApplied: ["scan:strip_lines_matching"],
    });
    expect(result.compressedTokens).toBeLessThan(result.originalTokens);
    await pith.configure({ rtkConfig: { disabledFilters: ["scan"] } });
    expect((await tested(pith, body)).compressed).toBe(true);
    expect((await tested(pith, { ...body, config: { disabledFilters: ["scan"] } })).compressed).toBe(false);
  });

  test("with no command, goes by the one that the output echoes", async () => {
    const pith = await startPith();
    await install(pith, SCAN_TOML);
    const { detection, text } = await tested(pith, { text: `$ scan deps\n${SCAN_OUTPUT}` });
    expect(detection.command).toBe("scan deps");
    expect(text).not.toContain("Checking");
  });

  test("runs the pattern (x+)+y of a TOML file to its end, as RTK does", async () => {
    const pith = await startPith();
    await install(pith, tomlWith("strip_lines_matching = ['(x+)+y']"));
    const kept = `y${"x".repeat(50)}`;
    const { text, skippedReasons } = await tested(pith, { command: "scan", text: `${kept}\n${"x".repeat(90)}y` });
    expect(skippedReasons).toEqual([]);
    expect(text).toBe(`${kept}\n[pith: 1 line left out of this view]`);
  });
});

describe("import", () => {
  const failing = SCAN_TOML.replace("checking", "vuln");

  test("validates with no token, and reports failing tests with a 200", async () => {
    const pith = await startPith();
    const response = await pith.fetch("POST", "/api/context/rtk/import", { action: "validate", content: failing });
    expect(await response.json()).toMatchObject({
      passed: false,
      filters: [{ id: "scan", testCount: 1 }],
      outcomes: [{ testName: "keeps findings", actual: "Checking left-pad", expected: "VULN in café 1.2" }],
    });
  });

  test.each([
    [tomlWith("max_line = 3"), /line 4: filters.scan.max_line: unknown key/],
    [`${SCAN_TOML}# ${"é".repeat(2 ** 19)}`, /1 MiB/],
    [7, /content/],
  ])("refuses bad content with its cause (%#)", async (content, cause) => {
    const pith = await startPith();
    const response = await pith.fetch("POST", "/api/context/rtk/import", { action: "validate", content });
    expect(response.status).toBe(400);
    expect((await response.json()).error.message).toMatch(cause);
  });

  test("installs only with the token and passing tests, and replaces only when told to, with a backup", async () => {
    const pith = await startPith();
    const file = join(pith.dataDir, "rtk/filters.toml");
    const anonymous = await pith.fetch("POST", "/api/context/rtk/import", { action: "install", content: SCAN_TOML });
    expect(anonymous.status).toBe(401);
    await expect(install(pith, failing)).rejects.toThrow(/keeps findings/);
    expect(await install(pith, SCAN_TOML)).toMatchObject({ installedPath: "rtk/filters.toml", backupCreated: false });
    await expect(install(pith, HIDES_FINDINGS)).rejects.toThrow(/already exists/);
    expect(await install(pith, HIDES_FINDINGS, { overwrite: true })).toMatchObject({ backupCreated: true });
    expect([file, `${file}.bak`].map((path) => readFileSync(path, "utf8"))).toEqual([HIDES_FINDINGS, SCAN_TOML]);
    expect(statSync(file).mode & 0o777).toBe(0o600);
  });

  test.each([
    ["rtk-toml-v1", SCAN_TOML, ""],
    ["rtk-toml-v1", SCAN_TOML, tomlWith("strip_lines_matching = ['(']")],
    ["omniroute-json", SCAN_JSON, "[]"],
    ["omniroute-json", SCAN_JSON, '{"id":"a","label":"A","category":"test","match":{"commands":["("]}}'],
  ])("a file with no working filter replaces nothing (%#)", async (format, good, bad) => {
    const pith = await startPith();
    await install(pith, good, { format });
    await expect(install(pith, bad || "schema_version = 1", { format, overwrite: true })).rejects.toThrow(
      "no filter that can run",
    );
    expect(await forwarded(pith, pith.home)).not.toContain("Checking");
  });

  test("an installed file is listed, and removed with a backup", async () => {
    const pith = await startPith();
    const path = join(pith.dataDir, "rtk/filters.toml");
    const remove = () => pith.client.call("removeFilters", { query: { format: "rtk-toml-v1" } });
    await install(pith, SCAN_TOML);
    expect((await pith.client.call("listFilters")).files).toMatchObject([{ path, filterCount: 1, imported: true }]);
    expect(readFileSync((await remove()).backupPath, "utf8")).toBe(SCAN_TOML);
    expect((await pith.client.call("listFilters")).files).toEqual([]);
    expect(await forwarded(pith, pith.home)).toBe(SCAN_OUTPUT);
    await expect(remove()).rejects.toMatchObject({ status: 404 });
  });
});

describe("filters with one id", () => {
  const switchedOff = async (pith, disabledFilters) => {
    await pith.configure({ rtkConfig: { disabledFilters } });
    const { filters } = await pith.client.call("listFilters");
    return filters.filter(({ enabled }) => !enabled).map(({ key }) => key);
  };

  test("have a switch and figures each", async () => {
    const pith = await startPith({ settings: { rtkConfig: { trustProjectFilters: true } } });
    const content = tomlWith("strip_lines_matching = ['^Checking']", "make");
    await install(pith, content);
    const { folder } = makeProject(pith.home, content);
    const filterIn = async (project) => (await pith.recordOf(() => forwarded(pith, project))).outputs[0].filter;
    expect([await filterIn(folder), await filterIn(pith.home)]).toEqual(["shop/make", "global/make"]);
    for (const key of ["make", "global/make", "shop/make"]) expect(await switchedOff(pith, [key])).toEqual([key]);
    expect(await filterIn(folder)).toBe("global/make");
  });

  test("a bare id still switches a project's filter that has no namesake", async () => {
    const pith = await startPith({ settings: { rtkConfig: { trustProjectFilters: true, disabledFilters: ["scan"] } } });
    expect(await forwarded(pith, makeProject(pith.home, SCAN_TOML).folder)).toBe(SCAN_OUTPUT);
    expect(await switchedOff(pith, ["scan"])).toEqual(["shop/scan"]);
  });
});
