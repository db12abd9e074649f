import { readdirSync, readFileSync } from "node:fs";
import { loadBuiltinFilters } from "../../src/main/catalog/builtin-filters.ts";
import { exchange, shortenAll } from "./shorten.js";

const NOISY = new URL("../fixtures/noisy/", import.meta.url);

/** What mode `rtk` sends for a shell command's output. `filters` are the user's own. */
export function filtered(command, output, { filters = [], ...options } = {}) {
  const catalog = { filters: [...filters, ...loadBuiltinFilters()] };
  const items = exchange("Bash", { command }, output);
  const { last, sent, skips } = shortenAll(items, { pipeline: [{ engine: "rtk" }], catalog, ...options });
  const { form } = sent.at(-1);
  const rules = form?.changes.find(({ technique }) => technique === "rtk-filter")?.rules ?? [];
  return { text: last, rules, skips, omits: Boolean(form?.omits) };
}

/** Captured runs of real tools. The first line of each file is its command. */
export const noisyRuns = () =>
  readdirSync(NOISY)
    .filter((file) => file.endsWith(".txt"))
    .map((file) => {
      const [first, ...lines] = readFileSync(new URL(file, NOISY), "utf8").split("\n");
      return { name: file.replace(".txt", ""), command: first.slice("$ ".length), output: lines.join("\n") };
    });

const FAILURE =
  /\b(?:FAIL(?:ED|URES?)?|[Ff]ailed|failing|\w*Error|error|ERROR|[Ww]arning|WARNING|panicked|not ok|Expected|Received|expected|got|want)\b|[✕✖✘×]|\(fail\)|^E {3}/;
// Passing tests and dependencies' files are often named after errors, and Maven prints its closing advice at level ERROR.
const NO_FAILURE =
  /(?:\.\.\. ok|PASSED.{0,40})$|^(?:=== RUN|\s*--- PASS)|^\s+at .*node_modules|^\[ERROR\] ?(?:$|-> \[Help|To see the full|Re-run Maven|For more information|Please refer to dump)/;
// Rules and padding may go, and Lite may name a task's prefix once for all its lines.
const wordsOf = (text) => text.replace(/^@\S+:build: /gm, "").replace(/[\s─⎯=_]+/g, " ");

/** The lines of `output` that report a failure or a warning. Written apart from the filters, to judge them. */
export const failureLines = (output) =>
  output.split("\n").filter((line) => FAILURE.test(line) && !NO_FAILURE.test(line));

export function lostFailureLines(output, sent) {
  const visible = wordsOf(sent);
  return failureLines(output).filter((line) => !visible.includes(wordsOf(line).trim()));
}
