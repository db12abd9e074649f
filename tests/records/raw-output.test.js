import { hash } from "node:crypto";
import { existsSync, readFileSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeRawOutput } from "../../src/main/records/raw-output-files.ts";
import { rtkConfigSchema } from "../../src/shared/settings/rtk.ts";
import { writeTree } from "../support/files.js";
import { scratchDir, startPith } from "../support/gateway.js";
import { commandRequest, SCAN_OUTPUT, SCAN_TOML } from "../support/user-filters.js";

const FAILED_SCAN = `${SCAN_OUTPUT}\nError: TOKEN=fake123 was refused`;

async function withRetention(rawOutputRetention) {
  const pith = await startPith({ settings: { rtkConfig: { rawOutputRetention } } });
  writeTree(pith.dataDir, { "rtk/filters.toml": SCAN_TOML });
  const pointersOf = async (text) =>
    (await pith.recordOf(() => pith.send("/v1/messages", commandRequest(pith.home, text)))).rtkRawOutputPointers;
  return { pith, pointersOf };
}

test.each([
  [undefined, [0, 0, 0]],
  ["failures", [0, 1, 0]],
  ["always", [1, 1, 0]],
])("retention %s decides about a pass and a failure, and never keeps what went whole", async (retention, counts) => {
  const { pointersOf } = await withRetention(retention);
  const kept = [];
  for (const text of [SCAN_OUTPUT, FAILED_SCAN, "Error: no lockfile"]) kept.push((await pointersOf(text)).length);
  expect(kept).toEqual(counts);
});

test("the original is redacted on disk, served only with the token, and erased with everything else", async () => {
  const { pith, pointersOf } = await withRetention("always");
  const [{ id, path, ...pointer }] = await pointersOf(FAILED_SCAN);
  const stored = FAILED_SCAN.replace("fake123", "[REDACTED]");
  expect(readFileSync(path, "utf8")).toBe(stored);
  expect(statSync(path).mode & 0o777).toBe(0o600);
  expect(pointer).toEqual({ bytes: stored.length, sha256: hash("sha256", stored), redacted: true });

  const get = (wanted) => pith.client.call("getRawOutput", { params: { id: wanted } });
  expect(await get(id)).toBe(stored);
  expect((await pith.fetch("GET", `/api/context/rtk/raw-output/${id}`)).status).toBe(401);
  await expect(get("../../token")).rejects.toMatchObject({ status: 400 });
  await pith.client.call("eraseEverything");
  expect(existsSync(path)).toBe(false);
  await expect(get(id)).rejects.toMatchObject({ status: 404 });
});

test("the tester writes no raw output", async () => {
  const { pith } = await withRetention("always");
  const body = { command: "scan", text: SCAN_OUTPUT, config: { rawOutputRetention: "always" } };
  expect((await pith.client.call("testFilters", { body })).compressed).toBe(true);
  expect(existsSync(join(pith.dataDir, "rtk/raw-output"))).toBe(false);
});

test("a folder that cannot be written costs the pointer, not the request's record", async () => {
  const { pith, pointersOf } = await withRetention("always");
  writeTree(pith.dataDir, { "rtk/raw-output": "in the way" });
  expect(await pointersOf(SCAN_OUTPUT)).toEqual([]);
});

function write(folder, texts, limits) {
  const config = rtkConfigSchema.parse({ rawOutputRetention: "always", ...limits });
  return writeRawOutput({ now: Date.now(), folder, config, results: texts.map((text) => ({ text })) }).map(
    ({ path }) => path,
  );
}

test("a long original keeps both ends, whole characters and no part of a secret", () => {
  for (let padding = 440; padding < 480; padding++) {
    const text = `${"-".repeat(padding)} sk-${"q".repeat(40)} ${"名".repeat(1000)}\nthe verdict`;
    const bytes = readFileSync(write(scratchDir(), [text], { rawOutputMaxBytes: 1024 })[0]);
    expect(bytes.length).toBeLessThanOrEqual(1024);
    expect(String(bytes)).toMatch(/^---[^q\ufffd]+bytes over the size limit[^q\ufffd]+the verdict$/);
  }
});

test("files that are too old or too many are removed, oldest first", () => {
  const folder = scratchDir();
  const paths = write(folder, ["a", "b", "c"]);
  for (const [at, days] of [40, 2, 1].entries()) utimesSync(paths[at], 0, new Date(Date.now() - days * 86_400_000));
  write(folder, []);
  expect(paths.map(existsSync)).toEqual([false, true, true]);
  write(folder, ["d"], { rawOutputMaxFiles: 2 });
  expect(paths.map(existsSync)).toEqual([false, false, true]);
});

test("colours hide neither a secret nor a failure, and stay where there is no secret", () => {
  const texts = ["\x1b[31mFAIL\x1b[0m \x1b[1mTOKEN\x1b[0m=fake123", "\x1b[31mFAIL\x1b[0m"];
  const kept = write(scratchDir(), texts, { rawOutputRetention: "failures" }).map((path) => readFileSync(path, "utf8"));
  expect(kept).toEqual(["FAIL TOKEN=[REDACTED]", texts[1]]);
});
