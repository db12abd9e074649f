import { spawn } from "node:child_process";
import { once } from "node:events";
import stripAnsi from "strip-ansi";
import { expect, onTestFinished, test } from "vitest";
import { writeTree } from "../../support/files.js";
import { claudeCode } from "./support/clients.js";
import { startMachine } from "./support/machine.js";
import { scriptedModel } from "./support/scripted.js";

test("Claude Code shows its session's spend under the prompt, and is disconnected byte for byte", async () => {
  const machine = await startMachine(claudeCode, {});
  const { pith, project, env } = machine;
  pith.provider.respond = scriptedModel([]).respond;
  const state = {
    hasCompletedOnboarding: true,
    customApiKeyResponses: { approved: [env.ANTHROPIC_API_KEY] },
    projects: { [project]: { hasTrustDialogAccepted: true } },
  };
  writeTree(pith.home, { ".claude.json": JSON.stringify(state) });
  await machine.runPith("connect", claudeCode.id, "--status-line");

  // Only its full screen has a status line, and `script` gives it a terminal.
  const terminal = spawn("script", ["-qec", "stty cols 160 rows 40; exec claude hello", "/dev/null"], {
    cwd: project,
    env: { ...env, TERM: "xterm" },
  });
  onTestFinished(() => terminal.kill());
  let screen = "";
  terminal.stdout.setEncoding("utf8").on("data", (text) => {
    screen += text;
  });
  // It moves the cursor in place of spaces.
  await expect
    .poll(() => stripAnsi(screen).replaceAll(" ", ""), { timeout: 60_000 })
    .toMatch(/Pith:spent\S*\$0\.\d\d\|saved[^|]+\|Balanced/);
  terminal.kill();
  await once(terminal, "exit");

  await machine.runPith("disconnect", claudeCode.id);
  expect(machine.settings()).toEqual(claudeCode.files);
});
