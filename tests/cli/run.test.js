import { expect, test } from "vitest";
import { addProvider } from "../routing/harness.js";
import { commandFor } from "../support/command.js";
import { startPith } from "../support/gateway.js";

const CALL_AND_EXIT = `
  const body = JSON.stringify({ model: "claude-sonnet-4-5", messages: [{ role: "user", content: "Hello" }] });
  const response = await fetch(process.env.ANTHROPIC_BASE_URL + "/v1/messages", { method: "POST", body });
  await response.text();
  console.log(response.headers.get("x-omniroute-compression"));
  process.exitCode = 7;`;

test("with no gateway, a program runs in the mode given, keeps its exit code, and shows in stats", async () => {
  const pith = await startPith();
  const command = commandFor(pith);
  await pith.restart(async () => {
    const run = await command(
      "run",
      "--mode",
      "lite",
      "--",
      process.execPath,
      "--input-type=module",
      "-e",
      CALL_AND_EXIT,
    );
    expect(run).toMatchObject({ code: 7, stdout: expect.stringMatching(/^lite;/) });
    expect(run.stderr).toBe("");
    expect((await command("stats", "--json")).json.totals["7d"].requests).toBe(1);
    expect((await command("stats")).stdout).toMatch(/^ +claude-sonnet-4-5 +1 /m);
    expect((await command("status")).code).toBe(3);
  });
});

test("a program that is missing or cannot be run exits as in a shell", async () => {
  const pith = await startPith();
  const command = commandFor(pith);
  expect((await command("run", "--", "no-such-agent")).code).toBe(127);
  expect((await command("run", "--", pith.home)).code).toBe(126);
});

test("a run that sent nothing through Pith says so, whatever others sent meanwhile", async () => {
  const pith = await startPith();
  const pastTheVariable = CALL_AND_EXIT.replace("process.env.ANTHROPIC_BASE_URL", JSON.stringify(pith.url));
  expect(
    await commandFor(pith)("run", "--", process.execPath, "--input-type=module", "-e", pastTheVariable),
  ).toMatchObject({
    code: 7,
    stderr: expect.stringMatching(/^pith: No request from .* came through Pith/),
  });
});

test("any program that is run may spend a stored key", async () => {
  const pith = await startPith();
  const own = await addProvider(pith, "own");
  const call = CALL_AND_EXIT.replace("claude-sonnet-4-5", "own/coder");
  await commandFor(pith)("run", "--", process.execPath, "--input-type=module", "-e", call);
  expect(own.last).toMatchObject({ url: "/v1/messages", headers: { "x-api-key": "own-secret" } });
});
