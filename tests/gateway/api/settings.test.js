import { expect, test } from "vitest";
import { startPith } from "../../support/gateway.js";

const PATH = "/api/settings/compression";
const read = async (pith) => (await pith.fetch("GET", PATH)).json();

async function put(pith, body, headers) {
  const response = await pith.fetch("PUT", PATH, body, headers);
  return { status: response.status, body: await response.json() };
}

test("a new install is on, in mode balanced, and the guide's call changes it for good", async () => {
  const pith = await startPith();
  expect(await read(pith)).toMatchObject({ enabled: true, defaultMode: "balanced", autoTriggerMode: "stacked" });
  const change = '{"defaultMode":"stacked","autoTriggerMode":"stacked","autoTriggerTokens":32000}';
  const { body } = await put(pith, change);
  expect(body).toMatchObject(JSON.parse(change));
  await pith.restart();
  expect(await read(pith)).toEqual(body);
});

test("a body is read with a byte order mark, and under curl's default type", async () => {
  const pith = await startPith();
  const asForm = { "content-type": "application/x-www-form-urlencoded" };
  expect((await put(pith, '\ufeff{"defaultMode":"lite"}\r\n', asForm)).body.defaultMode).toBe("lite");
});

test("objects merge deeply, arrays are replaced, and what was read can be put back", async () => {
  const pith = await startPith();
  await put(pith, { rtkConfig: { intensity: "aggressive", disabledFilters: ["make", "pytest"] } });
  const { body } = await put(pith, { rtkConfig: { disabledFilters: ["jest"] } });
  expect(body.rtkConfig).toMatchObject({ intensity: "aggressive", disabledFilters: ["jest"] });
  expect(await put(pith, body)).toEqual({ status: 200, body });
});

test("settings saved from OmniRoute load, and the keys that Pith lacks are named", async () => {
  const pith = await startPith();
  const { status, body } = await put(pith, {
    enabled: true,
    defaultMode: "standard",
    autoTriggerMode: "lite",
    autoTriggerTokens: 0,
    cacheMinutes: 5,
    preserveSystemPrompt: true,
    preserveSystemPromptMode: "always",
    mcpDescriptionCompressionEnabled: true,
    comboOverrides: {},
    compressionComboId: null,
    activeComboId: null,
    stackedPipeline: [{ engine: "session-dedup" }, { engine: "rtk", intensity: "standard" }],
    engines: { caveman: { enabled: true, level: "lite" }, headroom: { enabled: false } },
    enginesExplicit: false,
    outputStyles: [],
    cavemanOutputMode: { enabled: false, intensity: "lite", autoClarity: true },
    cavemanConfig: {
      enabled: true,
      compressRoles: ["user"],
      skipRules: [],
      minMessageLength: 50,
      preservePatterns: [],
    },
    rtkConfig: { enabled: false, intensity: "minimal", maxLinesPerResult: 120, enableGrouping: false },
    aggressive: { thresholds: { verbatim: 2, light: 2, moderate: 3, fullSummary: 5 }, toolStrategies: { json: true } },
    ultra: { enabled: false, compressionRate: 0.5, minScoreThreshold: 0.3, maxTokensPerMessage: 0 },
    languageConfig: { enabled: false, defaultLanguage: "en", autoDetect: true, enabledPacks: ["en"] },
    contextBudget: { mode: "off", policy: "reserve-output", outputReserve: 4096, safetyMargin: 1024, pct: 0.85 },
    headroom: { minRows: 8 },
  });
  expect(status).toBe(200);
  expect(body).toMatchObject({ defaultMode: "standard", stackedPipeline: [{ engine: "rtk" }] });
  expect(body.warnings).toHaveLength(1);
  for (const key of ["cacheMinutes", "rtkConfig.enableGrouping", "stackedPipeline.session-dedup", "engines.headroom"]) {
    expect(body.warnings[0]).toContain(key);
  }
});

test.each([
  [{ defaultMode: "turbo" }, "defaultMode"],
  [{ autoTriggerTokens: -1 }, "autoTriggerTokens"],
  [{ rtkConfig: { maxLinesPerResult: "many" } }, "rtkConfig.maxLinesPerResult"],
  [{ defualtMode: "lite" }, "defualtMode"],
])("%j is a 400 that names the field, and nothing changes", async (bad, field) => {
  const pith = await startPith();
  const before = await read(pith);
  expect(await put(pith, { enabled: false, ...bad })).toMatchObject({
    status: 400,
    body: { error: { details: [{ field }] } },
  });
  expect(await read(pith)).toEqual(before);
});

test("a body that is no JSON object is a 400", async () => {
  const pith = await startPith();
  expect(await put(pith, '{"defaultMode":')).toMatchObject({ status: 400, body: { error: "Invalid JSON body" } });
  for (const body of ["", "[]", "null"]) expect((await put(pith, body)).status).toBe(400);
});

test("trusting every project's filters needs the token, and ending that does not", async () => {
  const pith = await startPith();
  const trusting = (trustProjectFilters) => ({ rtkConfig: { trustProjectFilters } });
  expect((await put(pith, trusting(true))).status).toBe(401);
  expect((await pith.configure(trusting(true))).rtkConfig.trustProjectFilters).toBe(true);
  expect((await put(pith, trusting(false))).body.rtkConfig.trustProjectFilters).toBe(false);
});

test("keeping raw output, or more of it, needs the token on either route, and ending that does not", async () => {
  const pith = await startPith();
  const statusOf = async (rtkConfig) => [
    (await put(pith, { rtkConfig })).status,
    (await pith.fetch("PUT", "/api/context/rtk/config", rtkConfig)).status,
  ];
  expect(await statusOf({ rawOutputRetention: "failures" })).toEqual([401, 401]);
  await pith.configure({ rtkConfig: { rawOutputRetention: "failures" } });
  for (const more of [{ rawOutputRetention: "always" }, { rawOutputMaxAgeDays: 3650 }, { rawOutputMaxFiles: 1 }]) {
    expect(await statusOf(more)).toEqual([401, 401]);
  }
  expect(await statusOf({ intensity: "standard" })).toEqual([200, 200]);
  expect(await statusOf({ rawOutputRetention: "never" })).toEqual([200, 200]);
});

test.each([
  [{ autoTriggerTokens: -1 }, "must be at least 0"],
  [{ autoTriggerTokens: 1.5 }, "must be a whole number"],
  [{ enabled: "yes" }, "must be true or false"],
  [{ ultraEngine: "fast" }, "must be one of heuristic, slm"],
  [{ neverShorten: { paths: [""] } }, "must not be empty"],
  [{ outputStyles: [{ level: "full" }] }, "is missing"],
  [{ stackedPipeline: [{ engine: "zip" }] }, "must be one of lite, rtk, caveman, balanced, aggressive, ultra"],
  [{ stackedPipeline: [{ engine: "rtk", config: { maxLinesPerResult: 1e6 } }] }, "must be at most 100,000"],
])("%j is refused in plain words", async (bad, message) => {
  expect((await put(await startPith(), bad)).body.error.details).toMatchObject([{ message }]);
});

test("engines that are sent but not saved have a warning", async () => {
  const pith = await startPith();
  const { body } = await put(pith, { enginesExplicit: false, engines: { ultra: { enabled: true } } });
  expect(body).toMatchObject({
    engines: { ultra: { enabled: false } },
    warnings: [expect.stringContaining("not saved")],
  });
});
