import { median, sumBy } from "es-toolkit";
import { getEncoding } from "js-tiktoken";
import { loadBuiltinFilters } from "../../src/main/catalog/builtin-filters.ts";
import { compileFilter } from "../../src/main/compression/engines/rtk/compile-filter.ts";
import { failureLines, filtered, lostFailureLines, noisyRuns } from "../support/filters.js";

const MB = 1_000_000;

function savings() {
  const encoding = getEncoding("o200k_base");
  const saved = (before, after) => 100 * (1 - encoding.encode(after).length / encoding.encode(before).length);
  const runs = noisyRuns().map((run) => ({ ...run, sent: filtered(run.command, run.output).text }));
  const medianOf = (some) => median(some.map(({ output, sent }) => saved(output, sent)));
  const failing = runs.filter(({ name }) => name.endsWith(".fail"));
  const errors = "Error: connect ECONNREFUSED 127.0.0.1:5432\n".repeat(300);
  return [
    { name: `median token saving on ${runs.length} noisy runs`, value: medianOf(runs), unit: "%", atLeast: 80 },
    { name: `median on the ${failing.length} that fail`, value: medianOf(failing), unit: "%" },
    {
      name: "lowest saving",
      value: Math.min(...runs.map(({ output, sent }) => saved(output, sent))),
      unit: "%",
      atLeast: 0,
    },
    {
      name: `failure and warning lines lost, of ${sumBy(runs, ({ output }) => failureLines(output).length)}`,
      value: sumBy(runs, ({ output, sent }) => lostFailureLines(output, sent).length),
      unit: "lines",
      atMost: 0,
    },
    {
      name: "saving on 300 identical error lines",
      value: saved(errors, filtered("npm start", errors).text),
      unit: "%",
      atLeast: 96,
    },
  ];
}

/** Processor time, which other work on the machine disturbs less than the clock's. */
function cost(work) {
  const start = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(start);
  return user + system;
}

const repeatTo = (size, text) => text.repeat(Math.ceil(size / text.length));

/** What a character costs at `size`, against a tenth of that size. Work that is quadratic gives 10. */
function growth(size, text, work) {
  const small = repeatTo(size / 10, text);
  const large = repeatTo(size, text);
  const tenSmall = cost(() => Array.from({ length: 10 }, () => work(small).text.length));
  return cost(() => work(large)) / Math.max(tenSmall, 10_000);
}

function scaling() {
  const filters = loadBuiltinFilters().map(compileFilter);
  const samplesOf = ({ tests }) => `${tests.map(({ input }) => input).join("\n")}\n`;
  const slowest = (size, textOf) => Math.max(...filters.map((filter) => growth(size, textOf(filter), filter.apply)));
  const everything = noisyRuns()
    .map(({ output }) => output)
    .join("");
  const rows = {
    "a 10 MB result that many filters recognise": growth(10 * MB, everything, (text) => filtered("make check", text)),
    "the slowest filter on 0.5 MB of its own samples": slowest(MB / 2, samplesOf),
    "the slowest filter on a 5 MB line": slowest(5 * MB, (filter) => samplesOf(filter).replaceAll("\n", " ")),
  };
  return Object.entries(rows).map(([name, value]) => ({
    name: `cost per character against a tenth of the size: ${name}`,
    value,
    unit: "times",
    atMost: 4,
  }));
}

export default async () => [...savings(), ...scaling()];
