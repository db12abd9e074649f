import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { LAST_WORDS, scriptedModel } from "./scripted.js";

const NOISE = "waiting for the database to accept connections";
const REPEATS = 150;
const FAILURE = "AssertionError: add(2, 2) gave 0, expected 4";
const [BUG, FIX] = ["\treturn a - b;  // the sum", "\treturn a + b;  // the sum"];

/** Ends a script's output. OpenCode sometimes loses what a command printed just before it exited. */
export const LINGER = "sleep 2\n";

export const PROJECT = {
  "add.js": `export function add(a, b) {\n${BUG}\n}\n`,
  "check.sh": `for n in $(seq ${REPEATS}); do printf '\\033[33m${NOISE}\\033[0m\\n'; done\necho '${FAILURE}'\n${LINGER}exit 1\n`,
};

/** A model that runs a noisy command, reads a file and edits it. */
export function fixingModel({ tools }, project) {
  const file = join(project, "add.js");
  return scriptedModel([() => tools.run("sh check.sh"), () => tools.read(file), () => tools.edit(file, BUG, FIX)]);
}

export const noiseCount = (text) => text.split(NOISE).length - 1;

/** In Chat Completions, a message that carries a cache marker has its text in parts. */
const withoutMarker = ({ content, ...message }) => ({
  ...message,
  content: Array.isArray(content) ? content.map(({ text }) => text) : [content],
});

/** The edit was made, the provider saw the failure and the file, and no call changed what an earlier one had sent. */
export function expectTaskDone(client, { project }, { turns }, printed) {
  expect(printed).toContain(LAST_WORDS);
  expect(readFileSync(join(project, "add.js"), "utf8")).toBe(PROJECT["add.js"].replace(BUG, FIX));
  expect(turns.map(({ dialect, results }) => [dialect, results.length])).toEqual(
    [0, 1, 2, 3].map((n) => [client.dialect, n]),
  );
  const [output, file] = turns.at(-1).results;
  expect(output).toContain(FAILURE);
  expect(file.replaceAll("\\t", "\t")).toContain(BUG);
  const comparable = (history) => (client.movesMarkers ? history.map(withoutMarker) : history);
  for (const [index, { history }] of turns.slice(1).entries()) {
    const sentBefore = comparable(turns[index].history);
    expect(comparable(history).slice(0, sentBefore.length)).toEqual(sentBefore);
  }
}

export function expectShortened({ turns }) {
  const [output] = turns.at(-1).results;
  expect(noiseCount(output)).toBe(1);
  expect(output).not.toContain("[33m");
}
