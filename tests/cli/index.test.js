import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { commandFor, runCommand } from "../support/command.js";
import { startPith } from "../support/gateway.js";

test("help lists the subcommands and exits 0", async () => {
  const { code, stdout } = await runCommand(["--help"]);
  expect(code).toBe(0);
  for (const name of "serve open status mode stats connect disconnect run compress filters doctor".split(" ")) {
    expect(stdout).toMatch(new RegExp(`^  ${name} `, "m"));
  }
});

test("wrong usage exits 2 and names the choices", async () => {
  expect(await runCommand(["mode", "turbo"])).toMatchObject({ code: 2, stderr: expect.stringContaining("stacked") });
});

test("with the gateway down, commands that need it exit 3", async () => {
  const pith = await startPith();
  const command = commandFor(pith);
  await pith.restart(async () => {
    expect(await command("status", "--json")).toMatchObject({ code: 3, json: { running: false } });
    expect(await command("connect", "codex")).toMatchObject({ code: 3, stderr: expect.stringContaining("pith serve") });
  });
});

test("mode sets the default, an agent's and a project's, and status shows it", async () => {
  const pith = await startPith({ settings: { enabled: false } });
  const command = commandFor(pith);
  expect((await command("mode", "lite")).stdout).toBe("lite\n");
  await command("mode", "off", "--agent", "codex");
  await command("mode", "ultra", "--project", pith.home);
  expect((await command("mode", "default", "--agent", "codex", "--json")).json.agentModes).toEqual({});
  expect(await pith.client.call("getSettings")).toMatchObject({
    enabled: true,
    projectModes: { [pith.home]: "ultra" },
  });
  expect((await command("status")).stdout).toMatch(/^Mode +lite$/m);
});

test("open gives the dashboard's link with the token", async () => {
  const pith = await startPith();
  expect((await commandFor(pith)("open", "--print")).stdout).toBe(`${pith.url}/#token=${pith.token}\n`);
});

test("a failure under --json is JSON too, and another data directory is named as the cause", async () => {
  const pith = await startPith();
  const result = await commandFor(pith)("status", "--json", "--port", pith.port, "--data-dir", pith.home);
  expect(result).toMatchObject({ code: 1, json: { error: { message: expect.stringContaining("--data-dir") } } });
});

test("a project's mode needs its folder, and an agent may be named by its command", async () => {
  const pith = await startPith();
  const command = commandFor(pith);
  expect(await command("mode", "lite", "--project", join(pith.home, "typo"))).toMatchObject({ code: 2 });
  expect((await command("connect", "claude", "--dry-run", "--json")).json.agents).toMatchObject([
    { id: "claude-code" },
  ]);
});

test("a mode that ages says when cached conversations are left out", async () => {
  const pith = await startPith();
  expect((await commandFor(pith)("mode", "ultra")).stdout).toBe("ultra\n");
  await pith.configure({ cacheAware: { ageCachedHistory: false } });
  expect((await commandFor(pith)("mode", "aggressive")).stdout).toContain("ageCachedHistory");
});

test("serve refuses to be the second gateway of a data directory", async () => {
  const pith = await startPith();
  const second = await commandFor(pith)("serve", "--port", "0");
  expect(second).toMatchObject({ code: 1, stderr: expect.stringContaining(`already running at ${pith.url}`) });
});

test("stats prints a model's name as text", async () => {
  const pith = await startPith();
  const body = { model: "a\x1b[2Jb\nc", messages: [{ role: "user", content: "hi" }] };
  await pith.recordOf(() => pith.send("/v1/messages", body));
  expect((await commandFor(pith)("stats")).stdout).toContain("a\\u{1b}[2Jb c");
});

test("stats says so when it sets a damaged store aside", async () => {
  const pith = await startPith();
  await pith.restart(async () => {
    writeFileSync(join(pith.dataDir, "pith.db"), "not a database".repeat(100));
    expect((await commandFor(pith)("stats")).stderr).toContain("The database was damaged");
  });
});
