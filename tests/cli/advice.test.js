import { expect, test } from "vitest";
import { playSessions } from "../support/advice.js";
import { commandFor } from "../support/command.js";
import { readTree } from "../support/files.js";
import { startPith } from "../support/gateway.js";

const ID = "claude-code:tools";

test("advice is listed, previewed, applied and undone, also with the gateway down", async () => {
  const pith = await startPith();
  const advice = (...args) => commandFor(pith)("advice", ...args);
  expect((await advice()).stdout).toMatch(/too little traffic.*\n.*3 sessions/);

  await playSessions(pith);
  const { stdout } = await advice();
  expect(stdout).toMatch(/Switch off 2 unused tools in Claude Code: saves about \$[\d.]+ a month/);
  expect(stdout).toContain(`pith advice --apply ${ID}`);
  expect((await advice("--json")).json).toEqual(await pith.client.call("getAdvice"));

  expect((await advice("--apply", ID, "--dry-run")).stdout).toContain('permissions.deny += "Workflow"');
  expect(readTree(pith.home)).toEqual({});
  await pith.restart(async () => {
    expect((await advice("--apply", ID, "--keep", "Workflow", "--json")).json.applied).toBe(true);
    expect(JSON.parse(readTree(pith.home)[".claude/settings.json"]).permissions.deny).toEqual(["ScheduleWakeup"]);
  });
  expect((await advice()).stdout).toContain("Applied: Switch off ScheduleWakeup in Claude Code\n  No request has come");
  expect((await advice("--undo", ID)).code).toBe(0);
  expect(readTree(pith.home)).toEqual({});
}, 60_000);

test.each([
  [["--apply", "nothing"], 1, 'No advice has the id "nothing"'],
  [["--undo", "nothing"], 1, "No applied advice"],
  [["--undo", ID, "--dry-run"], 2, "go with --apply"],
  [["--undo", ID, "--apply", ID], 2, "not both"],
])("%j is refused", async (args, code, message) => {
  const refusal = await commandFor(await startPith())("advice", ...args);
  expect(refusal).toMatchObject({ code, stderr: expect.stringContaining(message) });
});
