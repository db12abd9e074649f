import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { isSpared } from "../../src/main/compression/exemptions.ts";
import { scratchDir, startPith } from "../support/gateway.js";
import { forwarded } from "../support/user-filters.js";
import { testRun } from "../support/wires.js";

const { output } = testRun("cart");
const SECRET = "hunter2Xq";
const COMMANDS = [
  `PGPASSWORD=${SECRET} psql -c 'select 1'`,
  `psql postgres://app:${SECRET}@db/shop`,
  `mysql -uroot -p${SECRET} shop`,
  `cd api && ./smoke.sh --token ${SECRET}`,
  `curl -H "Authorization: Bearer ${SECRET}" localhost/health`,
];

const passesWhole = async (pith, command) => (await forwarded(pith, pith.home, output, command)) === output;

async function placesOfSecret(pith) {
  const files = readdirSync(pith.dataDir).filter((name) => name.startsWith("pith.db"));
  const texts = files.map((name) => [name, readFileSync(join(pith.dataDir, name))]);
  texts.push(["the reply", await (await pith.fetch("GET", "/api/settings/compression")).text()]);
  return texts.filter(([, text]) => text.includes(SECRET)).map(([name]) => name);
}

test.each(COMMANDS)("%s is spared, and its secret is kept nowhere", async (command) => {
  const pith = await startPith();
  expect(await passesWhole(pith, command)).toBe(false);
  await pith.configure({ neverShorten: { commands: [command] } });
  expect(await passesWhole(pith, command)).toBe(true);
  expect(await passesWhole(pith, "make check")).toBe(false);
  expect(await placesOfSecret(pith)).toEqual([]);
});

test("commands that the last release stored lose their secrets at the start, and still match", async () => {
  const dataDir = scratchDir();
  copyFileSync(new URL("../fixtures/releases/801b501/pith.db", import.meta.url), join(dataDir, "pith.db"));
  const old = new Database(join(dataDir, "pith.db"));
  const save = old.prepare(
    "UPDATE documents SET json = json_set(json, '$.neverShorten.commands', json(?)) WHERE id = 'compression'",
  );
  // The longer list leaves copies in free pages.
  for (const commands of [Array(200).fill(COMMANDS[0]), COMMANDS]) save.run(JSON.stringify(commands));
  old.close();

  const pith = await startPith({ dataDir });
  expect(await placesOfSecret(pith)).toEqual([]);
  for (const command of COMMANDS) expect(await passesWhole(pith, command), command).toBe(true);
});

test("a command and a path as the stored history shows them match the real ones", async () => {
  const pith = await startPith();
  await pith.client.call("putGatewaySettings", { body: { retention: { historyDays: 1 } } });
  const { id } = await pith.recordOf(() => passesWhole(pith, COMMANDS[0]));
  await pith.restart();
  const [{ commandLine }] = (await pith.client.call("getRequest", { params: { id } })).segments;
  expect(commandLine).toContain("[REDACTED]");
  await pith.configure({ neverShorten: { commands: [commandLine] } });
  expect(await passesWhole(pith, COMMANDS[0])).toBe(true);

  const spared = { commands: [], paths: ["keys/[REDACTED_OPENAI_KEY].txt"] };
  expect(isSpared({ commands: [], path: `keys/sk-${"a1".repeat(10)}.txt` }, spared)).toBe(true);
});

test.each([
  [`cd api && DB=${SECRET} ./smoke.sh ${SECRET} | tail`, "./smoke.sh"],
  [`legacy-tool -w ${SECRET}`, "legacy-tool"],
  ["npm run test:unit -- --watch=false; echo done", "npm run test:unit"],
  ["npx vitest run cart", "vitest run cart"],
  ["git -C api status", "git status"],
  ["python3 scripts/report.py 2026", "python3 scripts/report.py"],
  ["bash -lc 'terraform plan -var x=1'", "terraform plan"],
])("one click on %s keeps only %s, which spares it", async (commandLine, start) => {
  const pith = await startPith();
  expect(await pith.client.call("getCommandStart", { body: { commandLine } })).toEqual({ start });
  await pith.configure({ neverShorten: { commands: [start] } });
  expect(await passesWhole(pith, commandLine)).toBe(true);
});
