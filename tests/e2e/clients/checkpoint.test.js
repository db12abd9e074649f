import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { codeLines } from "../../support/results.js";
import { claudeCode, codex } from "./support/clients.js";
import { startMachine } from "./support/machine.js";
import { LAST_WORDS, scriptedModel } from "./support/scripted.js";

const IDLE_TURNS = 22;
const LONG_PAUSE_MS = 25 * 3_600_000;
const SUMMARY = /\[pith: old result, [^\]]*pith_recall id=([\w-]+) has all\]/;
const [BUG, FIX] = ["const rate = 0.25; // since March", "const rate = 0.19; // since March"];
const FILE = `${codeLines(400, "ledger").with(204, BUG).join("\n")}\n`;

afterEach(() => vi.restoreAllMocks());

/** Reads a file, does other work and stops. In the next task it recalls part of the file, and edits what it finds. */
function twoTaskModel({ tools }, file) {
  const idle = (results) => tools.run(`echo step ${results.length}`);
  let hasStopped = false;
  function stopThenRecall([read]) {
    if (hasStopped) return tools.recall({ id: SUMMARY.exec(read)?.[1], search: "since March" });
    hasStopped = true;
  }
  const edit = (results) => results.at(-1).includes(BUG) && tools.edit(file, BUG, FIX);
  const script = [() => tools.read(file), ...Array(IDLE_TURNS).fill(idle), stopThenRecall, edit];
  return scriptedModel(script, { thinks: true });
}

test.each([claudeCode, codex])(
  "$id goes through a checkpoint in the default mode, recalls and edits",
  async (client) => {
    const machine = await startMachine(client, { "ledger.ts": FILE });
    const file = join(machine.project, "ledger.ts");
    const model = twoTaskModel(client, file);
    machine.pith.provider.respond = model.respond;
    await machine.runPith("connect", client.id, "--approve-recall");
    await machine.runClient();
    const firstTask = model.turns.length;

    const { now } = Date;
    vi.spyOn(Date, "now").mockImplementation(() => now() + LONG_PAUSE_MS);
    expect(await machine.resumeClient()).toContain(LAST_WORDS);

    expect(readFileSync(file, "utf8")).toBe(FILE.replace(BUG, FIX));
    const thinkingIn = ({ body }) => JSON.stringify(body).match(/signed-\d+/g) ?? [];
    const [before, after] = model.turns.slice(firstTask - 1);
    expect(before.results[0]).toContain(BUG);
    expect(thinkingIn(before)).toHaveLength(firstTask - 1);
    expect(after.results[0]).not.toContain(BUG);
    expect(thinkingIn(after)).toEqual([]);
    const last = model.turns.at(-1);
    expect(last.history.slice(0, after.history.length)).toEqual(after.history);
    expect(thinkingIn(last)).toEqual([`signed-${firstTask + 1}`, `signed-${firstTask + 2}`]);

    await machine.lastRecordOf(model);
    const { requests } = await machine.pith.client.call("listRequests", { query: {} });
    expect(requests.filter(({ checkpoint }) => checkpoint)).toMatchObject([{ mode: "balanced" }]);
    expect(requests.flatMap(({ misses }) => misses ?? [])).toEqual(["recall"]);
  },
);
