import { expect, onTestFinished, test } from "vitest";
import { lineOf } from "../../src/main/cli/statusline/line.ts";
import { MODE_GUIDE, MODES } from "../../src/shared/settings/modes.ts";
import { runCommand } from "../support/command.js";
import { scratchDir, startPith } from "../support/gateway.js";
import { freePort } from "../support/installed.js";
import { plainReply, startProvider } from "../support/provider.js";
import { ASK, anthropic, talk } from "../support/wires.js";

const SESSION = {
  spentUsd: 1.234,
  savedUsd: 0.2,
  savedPercent: 13.95,
  estimated: false,
  subscription: false,
  mode: "balanced",
  watchOnly: false,
  cacheUntil: null,
  cachePromised: true,
};
const INPUT = JSON.stringify({ session_id: "one", model: { id: "claude-opus-5-6" } });
const SILENT = { code: 0, stdout: "", stderr: "" };

test.each([
  [{ cacheUntil: 299_000 }, "spent $1.23 | saved $0.20 (13.9%) | Balanced | cache 4 min left"],
  [{ cacheUntil: 59_000, estimated: true }, "spent ~$1.23 | saved $0.20 (13.9%) | Balanced | cache <1 min left"],
  [
    { cacheUntil: 0, savedUsd: -0.5, savedPercent: -68.1 },
    "spent $1.23 | saved -$0.50 (-68.1%) | Balanced | cache expired",
  ],
  [
    { subscription: true, savedUsd: 0.001, savedPercent: null },
    "spent $1.23 (API-equivalent) | saved <$0.01 | Balanced",
  ],
  [
    { spentUsd: null, savedUsd: null, cacheUntil: 86_400_000, cachePromised: false },
    "spend unknown | Balanced | cache at most 24 h left",
  ],
  [{ watchOnly: true, savedUsd: 0 }, "spent $1.23 | Balanced, watching only"],
])("%j", (change, line) => {
  expect(lineOf({ ...SESSION, ...change }, 0)).toBe(`Pith: ${line}`);
});

test.each(MODES)("the mode %s has the name that it has elsewhere", (mode) => {
  expect(
    lineOf({ ...SESSION, mode }, 0)
      .split(" | ")
      .at(-1),
  ).toBe(MODE_GUIDE[mode].label);
});

test("it finds the gateway by its data directory or port, and prints that session alone", async () => {
  const pith = await startPith({
    respond: ({ url }) => plainReply(url, { prompt: 8000, written: 8000, output: 100_000 }),
  });
  for (const id of ["one", "other"]) {
    const fields = {
      model: "claude-sonnet-4-5",
      cache_control: { type: "ephemeral" },
      headers: { "x-claude-code-session-id": id },
    };
    await pith.recordOf(() => talk(pith, anthropic, [{ user: `${ASK.user} ${id}` }], fields));
  }
  const run = (args, env, input = INPUT) => runCommand(["statusline", ...args], { env, input });
  for (const place of [
    [["--data-dir", pith.dataDir]],
    [[], { PITH_DATA_DIR: pith.dataDir }],
    [[`--port=${pith.port}`], { PITH_PORT: `${await freePort()}` }],
    [["--data-dir", scratchDir()], { PITH_PORT: `${pith.port}` }],
  ]) {
    // 8,000 tokens written at $3.75 a million, and 100,000 of output at $15.
    expect((await run(...place)).stdout).toBe("Pith: spent $1.53 | saved $0.00 (0.0%) | Balanced | cache 4 min left\n");
  }
  expect(await run(["--data-dir", pith.dataDir], {}, '{"session_id":"unknown"}')).toMatchObject(SILENT);
});

/** Against a server that stands in the gateway's place. */
async function runAgainst(respond, input = INPUT) {
  const server = await startProvider(respond);
  onTestFinished(server.close);
  const { code, stdout, stderr } = await runCommand(["statusline", "--port", new URL(server.url).port], { input });
  return { result: { code, stdout, stderr }, asked: server.requests.map(({ url }) => url) };
}

test("a session's id stays one part of the path, also after a byte order mark", async () => {
  const { result, asked } = await runAgainst(() => SESSION, '\uFEFF{"session_id":"../status?a b"}\r\n');
  expect([result.stdout, asked]).toEqual([`${lineOf(SESSION, 0)}\n`, ["/api/sessions/..%2Fstatus%3Fa%20b"]]);
});

test.each(["", "{", "null", "[]", '{"session_id":7}', '{"session_id":""}'])(
  "the input %j prints nothing",
  async (input) => {
    expect(await runAgainst(() => SESSION, input)).toEqual({ result: SILENT, asked: [] });
  },
);

test.each([
  ["never answers", () => {}],
  ["stops in mid-answer", (_, response) => void response.write("{")],
  ["hangs up", (_, response) => void response.destroy()],
  ["is another program", (_, response) => void response.end("<html>")],
  ["answers with other JSON", () => ({ hello: "world" })],
])("a gateway that %s prints nothing", async (_, respond) => {
  expect((await runAgainst(respond)).result).toEqual(SILENT);
});

test("a gateway that is down prints nothing", async () => {
  const env = { PITH_PORT: `${await freePort()}`, PITH_DATA_DIR: scratchDir() };
  const { code, stdout, stderr } = await runCommand(["statusline"], { env, input: INPUT });
  expect({ code, stdout, stderr }).toEqual(SILENT);
});

test.each([["--prot"], ["--port", "soon"]])("wrong usage is still explained: %s", async (...args) => {
  const { code, stderr } = await runCommand(["statusline", ...args]);
  expect([code, stderr]).toEqual([2, expect.stringContaining(args[0])]);
});
