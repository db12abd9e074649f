import { median } from "es-toolkit";
import { shorten } from "../../src/main/compression/shorten.ts";
import { DEFAULT_SETTINGS } from "../../src/shared/settings/compression.ts";
import { codeLines, conversation, numbered, times } from "../support/results.js";
import { exchange, shortenAll } from "../support/shorten.js";

const MB = 1_000_000;
const TURNS = 400;

function timed(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** A turn's result of 3 to 4 KB: a new read, hits, coloured output, or a read that overlaps an earlier one. */
function resultOf(turn) {
  const file = `src/module${turn - (turn % 4)}.ts`;
  const lines = codeLines(120, `value${turn - (turn % 4)}_`);
  return [
    ["Read", { file_path: file }, numbered(lines.slice(0, 70))],
    ["Bash", { command: `rg -n rate ${file} lib` }, times(50, (at) => `${file}:${at + 1}:${lines[at]}`).join("\n")],
    [
      "Bash",
      { command: `./check ${file}` },
      times(70, (at) => `\x1b[32m✓\x1b[0m ${file} case ${at} holds (${turn} ms)`).join("\n"),
    ],
    ["Read", { file_path: file, offset: 31 }, numbered(lines.slice(30, 100), 31)],
  ][turn % 4];
}

/** Milliseconds for each turn of one conversation, as the gateway runs it. */
function turnTimes() {
  let prompt = [{ item: { role: "user", text: "Fix the cart.", turn: 0 } }];
  const job = {
    pipeline: [{ engine: "lite" }],
    settings: DEFAULT_SETTINGS,
    catalog: { filters: [], packs: [] },
    cacheMarked: true,
  };
  return times(TURNS, (turn) => {
    prompt = [...prompt, ...exchange(...resultOf(turn), { turn: turn + 1 }).map((item) => ({ item }))];
    return timed(() => {
      prompt = shorten({ ...job, prompt, indexes: [prompt.length - 1] }).sent;
    });
  });
}

const filled = (size, make) => times(size / make(0).length, make).join("\n");
const output = (command, text) => conversation(["Bash", { command }, text]);
const readTwice = (lines) => conversation(...times(2, () => ["Read", { file_path: "a.ts" }, numbered(lines)]));
const message = (text) => [{ role: "user", text: `${text}  \n`, turn: 0 }];

/** Each builds a prompt at a share of its full size. */
const LARGE = {
  "a 10 MB log": (share) =>
    output(
      "./run",
      filled(10 * MB * share, (at) => `copied record ${at} of the orders table to the archive in the north region`),
    ),
  "a 5 MB line": (share) => output("./run", "x".repeat(5 * MB * share)),
  "a 5 MB line of spaces": (share) => output("./run", `a${" ".repeat(5 * MB * share)}b \n`),
  "20,000 numbered lines, read twice": (share) => readTwice(codeLines(20_000 * share)),
  "20,000 equal lines, read twice": (share) => readTwice(times(20_000 * share, () => "the same line, again and again")),
  "3 MB of hits": (share) =>
    output(
      "rg -n x",
      filled(3 * MB * share, (at) => `src/folder${at % 97}/file${at >> 3}.ts:${at}:const x = ${at};`),
    ),
  "3 MB of JSON": (share) =>
    output(
      "curl localhost",
      JSON.stringify(
        times(40_000 * share, (id) => ({ id, name: `item ${id}`, note: null })),
        null,
        2,
      ),
    ),
  "1 MB of prose with unclosed signs": (share) => message(`$${"\\".repeat(60)} \` ' < {" `.repeat(14_000 * share)),
};

export default async function measure() {
  turnTimes();
  const turns = turnTimes();
  const rows = [
    { name: "Lite, median for a turn", value: median(turns), unit: "ms", atMost: 1 },
    {
      name: "the last 100 turns against the first 100",
      value: median(turns.slice(-100)) / median(turns.slice(0, 100)),
      unit: "x",
      atMost: 3,
    },
  ];
  for (const [name, build] of Object.entries(LARGE)) {
    const [quarter, whole] = [0.25, 1].map((share) => {
      const items = build(share);
      const run = (engine) => shortenAll(items, { pipeline: [{ engine }] });
      return Math.min(...times(2, () => timed(() => ["lite", "rtk"].map(run))));
    });
    // Quadratic work would give 16.
    rows.push({
      name: `${name} (${Math.round(whole)} ms), against a quarter of it`,
      value: whole / quarter,
      unit: "x",
      atMost: 9,
    });
  }
  return rows;
}
