import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { medianBy, sumBy } from "es-toolkit";
import { countTokens } from "../../src/main/accounting/tokenizer.ts";
import { loadBuiltinFilters } from "../../src/main/catalog/builtin-filters.ts";
import { loadBuiltinPacks } from "../../src/main/catalog/rule-packs.ts";
import { packagePath } from "../../src/main/paths.ts";
import { LEVELS } from "../../src/shared/settings/modes.ts";
import { DEFAULT_PIPELINE } from "../../src/shared/settings/pipeline.ts";
import { runCaveman } from "../support/caveman.js";
import { noisyRuns } from "../support/filters.js";
import { exchange, shortenAll } from "../support/shorten.js";
import { PACK_LANGUAGES, wordyPrompts } from "../support/wordy.js";

const RECORDINGS = packagePath("../shared/recordings");
const SAVED = "% of tokens saved";

const percentSaved = (before, after) => 100 * (1 - sumBy(after, countTokens) / sumBy(before, countTokens));

/** Against the same pipeline with no role to shorten, so that Lite's share is left out. */
function cavemanSaving(texts, options) {
  const run = (extra) => texts.map((text) => runCaveman(text, { minMessageLength: 50, ...options, ...extra }).text);
  return percentSaved(run({ compressRoles: [] }), run());
}

const wordyRows = () =>
  PACK_LANGUAGES.flatMap((language) =>
    LEVELS.map((intensity) => ({
      name: `wordy prompts, ${language}, ${intensity}`,
      value: cavemanSaving(wordyPrompts(language), { intensity }),
      unit: SAVED,
      atLeast: language === "en" ? 25 : undefined,
    })),
  );

/** What people typed: user messages, less those that open with an agent's element or instructions. */
function recordedProse() {
  return readdirSync(RECORDINGS)
    .filter((name) => name.endsWith(".json.gz"))
    .map((name) => JSON.parse(gunzipSync(readFileSync(join(RECORDINGS, name)))).request)
    .flatMap(({ messages, input }) => messages ?? input)
    .filter(({ role }) => role === "user")
    .flatMap(({ content }) => (typeof content === "string" ? [content] : content.map(({ text }) => text)))
    .filter((text) => text && !/^\s*(?:<|# AGENTS\.md|Base directory)/.test(text));
}

function recordedRows() {
  if (!existsSync(RECORDINGS)) return [];
  const texts = recordedProse();
  return LEVELS.map((intensity) => ({
    name: `${texts.length} recorded user messages, ${intensity}`,
    value: cavemanSaving(texts, { intensity }),
    unit: SAVED,
  }));
}

/** Each log, passing or failing, in a conversation of its own with one wordy prompt. */
function stackedRows() {
  const catalog = { filters: loadBuiltinFilters(), packs: loadBuiltinPacks() };
  const prompts = wordyPrompts("en");
  const runs = noisyRuns().map(({ name, command, output }, index) => {
    const prompt = { role: "user", text: prompts[index % prompts.length], turn: 0 };
    const items = [prompt, ...exchange("Bash", { command }, output, { failed: name.endsWith(".fail") })];
    const { texts } = shortenAll(items, { pipeline: DEFAULT_PIPELINE, catalog });
    return { before: [prompt.text, output], after: texts };
  });
  const name = `stacked, ${runs.length} noisy logs with a wordy prompt each`;
  const inAll = percentSaved(
    runs.flatMap(({ before }) => before),
    runs.flatMap(({ after }) => after),
  );
  return [
    { name: `${name}, in all`, value: inAll, unit: SAVED, atLeast: 78 },
    { name: `${name}, median`, value: medianBy(runs, ({ before, after }) => percentSaved(before, after)), unit: SAVED },
  ];
}

function scalingRows() {
  const english = wordyPrompts("en");
  const shapes = {
    prose: `${english.join("\n\n")}\n\n`,
    "one line, cut in every sentence": "I think it basically fails, so we need a lock in order to fix it. ",
    "Chinese without punctuation": "我们的服务器在晚上变得很慢",
    "requests that never end": "and could you please add the thing ",
    "unclosed quotes and tags": "“the <a> „and ‘you ",
  };
  const fastest = (unit, size, runs) => {
    const text = unit.repeat(Math.ceil(size / unit.length));
    const times = Array.from({ length: runs }, () => {
      const { user, system } = process.cpuUsage();
      runCaveman(text, { intensity: "ultra" });
      return sumBy(Object.values(process.cpuUsage({ user, system })), (micros) => micros / 1000);
    });
    return Math.min(...times);
  };
  return Object.entries(shapes).flatMap(([shape, unit]) => {
    const small = fastest(unit, 100_000, 3);
    const large = fastest(unit, 1_000_000, 2);
    const ratio = { name: `1 MB against 100 KB, ${shape}`, value: large / small, unit: "times", atMost: 13 };
    return shape === "prose" ? [{ name: "1 MB of wordy prose", value: large, unit: "ms of CPU" }, ratio] : [ratio];
  });
}

export default async () => [...wordyRows(), ...recordedRows(), ...stackedRows(), ...scalingRows()];
