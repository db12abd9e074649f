import { afterEach, expect, test, vi } from "vitest";
import { CLIENTS } from "./support/clients.js";
import { startMachine } from "./support/machine.js";
import { LAST_WORDS, scriptedModel } from "./support/scripted.js";
import { LINGER } from "./support/task.js";

const MAX_TURNS = 8;
const LONG_PAUSE_MS = 25 * 3_600_000;
const SUMMARY = /\[pith: old result, [^\]]* (\S*pith_recall) id=([\w-]+) has all\]/;
const SETTINGS = {
  defaultMode: "aggressive",
  aggressive: { thresholds: { verbatim: 1, light: 1, moderate: 1 } },
};

const WORDS = "amber birch cedar delta ember fjord grove heath inlet jetty knoll".split(" ");
const sentence = (n) => [1, 11, 121].map((step) => WORDS[Math.floor(n / step) % WORDS.length]).join(" and then ");
const STOCK = Array.from(
  { length: 140 },
  (_, n) => `${sentence(n)}: ${"kept on the shelf by the door, ".repeat(5)}${n}`,
);
const WANTED = STOCK[70];
const PROJECT = { "stock.txt": `${STOCK.join("\n")}\n`, "report.sh": `cat stock.txt\n${LINGER}` };

afterEach(() => vi.restoreAllMocks());

/** Runs a long report, works on past the cache's life, when that becomes a summary, and asks for one line of it. */
function forgetfulModel({ tools }) {
  const { now } = Date;
  let recallTurn;
  function next(results) {
    const [, , id] = SUMMARY.exec(results[0]) ?? [];
    if (results.length === 3) vi.spyOn(Date, "now").mockImplementation(() => now() + LONG_PAUSE_MS);
    if (!id) return tools.run(`echo step ${results.length}`);
    recallTurn ??= results.length;
    return results.length === recallTurn ? tools.recall({ id, start_line: 60, end_line: 80 }) : undefined;
  }
  return scriptedModel([() => tools.run("sh report.sh"), ...Array(MAX_TURNS).fill(next)]);
}

test.each(CLIENTS)("$id recalls a summarised result through the MCP tool", async (client) => {
  const machine = await startMachine(client, PROJECT, { settings: SETTINGS });
  const model = forgetfulModel(client);
  machine.pith.provider.respond = model.respond;
  await machine.runPith("connect", client.id, "--approve-recall");

  expect(await machine.runClient()).toContain(LAST_WORDS);
  expect(model.turns[1].results[0]).toContain(WANTED);
  const { results, body } = model.turns.at(-1);
  expect(results[0]).toMatch(SUMMARY);
  expect(results[0]).not.toContain(WANTED);
  expect(results.at(-1)).toContain(WANTED);
  // The marker names the tool as this client calls it, and no other tool of Pith's is paid for.
  expect(JSON.stringify(client.tools.recall({}))).toContain(SUMMARY.exec(results[0])[1]);
  expect(JSON.stringify(body)).not.toContain("compression_status");
  const { requests } = await machine.pith.client.call("listRequests");
  const cost = requests.flatMap(({ steps }) => steps).find(({ technique }) => technique === "recallTool");
  // Codex keeps the definition out of its prompt.
  expect(-(cost?.tokensSaved ?? 0) > 100).toBe(client.id !== "codex");
});
