import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { statusLineCommand } from "../../../src/main/agents/claude-code/status-line.ts";
import { commandFor } from "../../support/command.js";
import { readTree, writeTree } from "../../support/files.js";
import { scratchDir, startPith } from "../../support/gateway.js";
import { scratchHome } from "../scratch-home.js";

const ID = "claude-code";
const FILE = ".claude/settings.json";
const OWN = { type: "command", command: "~/line.sh" };

function homeWith(text) {
  const agent = scratchHome(ID, text === undefined ? {} : { [FILE]: text });
  const file = join(agent.home, FILE);
  const settings = () => JSON.parse(readFileSync(file, "utf8").replace(/^\uFEFF/, ""));
  return {
    ...agent,
    statusLine: () => settings().statusLine,
    replace: (statusLine) => writeFileSync(file, JSON.stringify({ ...settings(), statusLine })),
    isOffered: () => agent.connections.preview(ID, agent.target(), {}).offersStatusLine,
    choose: (statusLine) => agent.connections.connect(ID, agent.target(), { approveRecall: false, statusLine }),
  };
}

test.each([undefined, '\uFEFF{\r\n\t"theme": "dark"\r\n}\r\n', '{"statusLine":null}'])(
  "it is written only if chosen, follows the port, and is undone byte for byte: %j",
  (text) => {
    const agent = homeWith(text);
    const before = readTree(agent.home);
    agent.choose(false);
    expect([agent.isOffered(), agent.statusLine() ?? null]).toEqual([true, null]);
    agent.choose(true);
    expect(agent.isOffered()).toBe(true);
    expect(agent.statusLine()).toMatchObject({ type: "command", command: expect.stringMatching(/ --port 4000$/) });
    expect(agent.status()).toMatchObject({ state: "waiting", statusLine: true, faults: [] });
    agent.connections.restoreAll();
    expect(readTree(agent.home)).toEqual(before);
    agent.connections.reconnectAll(agent.target(4001));
    expect(agent.statusLine().command).toMatch(/ --port 4001$/);
    agent.disconnect();
    expect(readTree(agent.home)).toEqual(before);
  },
);

test("the user's own status line is never replaced", () => {
  const agent = homeWith(JSON.stringify({ statusLine: OWN }));
  agent.choose(true);
  expect([agent.isOffered(), agent.statusLine()]).toEqual([false, OWN]);
});

test("one that the user sets later breaks no connection, and outlasts a restart and a disconnect", () => {
  const agent = homeWith("{}");
  agent.choose(true);
  agent.replace(OWN);
  expect(agent.status()).toMatchObject({ state: "waiting", faults: [] });
  agent.connections.reconnectAll(agent.target());
  agent.disconnect();
  expect(agent.statusLine()).toEqual(OWN);
});

test("one that has outlived its undo record is not taken for the user's", () => {
  const agent = homeWith("{}");
  agent.choose(true);
  rmSync(join(agent.dataDir, "agents"), { recursive: true });
  agent.choose(true);
  agent.disconnect();
  expect(agent.statusLine()).toBeUndefined();
});

test.skipIf(process.platform === "win32").each([false, true])("odd paths reach the program whole; app: %s", (isApp) => {
  const folder = join(scratchDir(), 'Jo\'s $HOME `id` "apps" é');
  writeTree(folder, { "pith.js": "console.log(process.env.ELECTRON_RUN_AS_NODE ?? '-', ...process.argv.slice(2))" });
  const [runtime, entry] = [join(folder, "Pith App"), join(folder, "pith.js")];
  symlinkSync(process.execPath, runtime);
  const command = statusLineCommand(4000, {}, { platform: "darwin", runtime, entry, isApp });
  const printed = execFileSync("/bin/sh", ["-c", command], { env: {}, encoding: "utf8" });
  expect(printed).toBe(`${isApp ? 1 : "-"} statusline --port 4000\n`);
});

test("on Windows it is written for Git Bash, or without that for PowerShell", () => {
  const app = { platform: "win32", runtime: "C:\\Jo's apps\\Pith.exe", entry: "C:\\a b\\pith.js", isApp: true };
  const rest = "'C:\\a b\\pith.js' statusline --port 4000";
  expect([{ CLAUDE_CODE_GIT_BASH_PATH: "bash.exe" }, {}].map((env) => statusLineCommand(4000, env, app))).toEqual([
    `ELECTRON_RUN_AS_NODE=1 'C:\\Jo'\\''s apps\\Pith.exe' ${rest}`,
    `$env:ELECTRON_RUN_AS_NODE=1; & 'C:\\Jo''s apps\\Pith.exe' ${rest} | Write-Output`,
  ]);
});

test("`pith connect` offers it, keeps the choice, and takes it out again", async () => {
  const pith = await startPith();
  const connect = async (...flags) => (await commandFor(pith)("connect", ID, ...flags)).stdout;
  const [offer, written] = [`\`pith connect ${ID} --status-line\``, `statusline --port ${pith.port}`];
  const has = (text) => [offer, written].filter((part) => text.includes(part));
  expect(has(await connect())).toEqual([offer]);
  expect(has(await connect("--status-line"))).toEqual([written]);
  expect(has(await connect())).toEqual([written]);
  expect(has(await connect("--no-status-line"))).toEqual([]);
  expect(readTree(pith.home)[FILE]).not.toContain("statusLine");

  writeTree(pith.home, { [FILE]: JSON.stringify({ statusLine: OWN }) });
  expect(has(await connect())).toEqual([]);
  expect(await connect("--status-line")).toContain("It has a status line already");
}, 30_000);
