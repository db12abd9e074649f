import { expect, onTestFinished, test } from "vitest";
import { lineOf } from "../../src/main/cli/statusline/line.ts";
import { MODE_GUIDE, MODES } from "../../src/shared/settings/modes.ts";
import { runCommand } from "../support/command.js";
import { scratchDir } from "../support/gateway.js";
import { freePort } from "../support/installed.js";
import { startProvider } from "../support/provider.js";

const SESSION = {
  spentUsd: 1.234,
  savedUsd: 0.2,
  savedPercent: 13.95,
  estimated: false,
  subscription: false,
  mode: "balanced",
  watchOnly: false,
  cacheUntil: null,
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
  [{ spentUsd: null, savedUsd: null, cacheUntil: 86_400_000 }, "spend unknown | Balanced | cache 24 h left"],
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
