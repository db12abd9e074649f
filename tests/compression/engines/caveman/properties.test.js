import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { loadBuiltinPacks } from "../../../../src/main/catalog/rule-packs.ts";
import { condense } from "../../../../src/main/compression/engines/caveman/condense.ts";
import { rulesOf } from "../../../../src/main/compression/engines/caveman/rules.ts";
import { settingsSchema } from "../../../../src/shared/settings/compression.ts";
import { PACK_LANGUAGES, wordyPrompts } from "../../../support/wordy.js";

const packs = loadBuiltinPacks();
const PROTECTED = [
  "`please wait`",
  '"Thanks! Basically done."',
  "https://example.test/please?in=order",
  "src/the/please.ts",
  "MAX_RETRIES",
  "v1.20.3",
  "4096",
  "actually_run()",
  "--please",
  "\n```\nHello! Please wait.\n```\n",
];
const MEANING = {
  en: ["not", "never", "don't", "no", "without", "must", "unless", "only"],
  "pt-BR": ["não", "nunca"],
  es: ["no", "nunca"],
  fr: ["pas", "jamais"],
  de: ["nicht", "kein"],
  it: ["non", "mai"],
  ru: ["не", "нет"],
  id: ["tidak", "jangan"],
  zh: ["不要", "没有"],
  ja: ["ない", "できません"],
};

/** Negative in form only. */
const COURTESIES =
  /you don't mind|not too much trouble|no es mucha molestia|no te importa|não for incômodo|dérange pas|non ti dispiace|tidak merepotkan/g;

/** Sentences that rules match, with protected items and words of meaning dropped in between any two words. */
function messages(language) {
  const examples = rulesOf(packs, language).map(({ rule }) => rule.example);
  const insertion = fc.tuple(fc.nat(), fc.constantFrom(...PROTECTED, ...MEANING[language], "🙂"));
  const sentence = fc
    .tuple(fc.constantFrom(...examples, ...wordyPrompts(language)), fc.array(insertion, { maxLength: 3 }))
    .map(([text, insertions]) => {
      const words = text.split(/ |(?<=[。，、])/);
      for (const [place, word] of insertions) words.splice(place % (words.length + 1), 0, word);
      return words.join(" ").replace(/(?<=[。，、]) /g, "");
    });
  const joined = fc.tuple(sentence, fc.constantFrom(" ", "\n", "\n\n", "\r\n", ", ")).map((parts) => parts.join(""));
  return fc.array(joined, { minLength: 1, maxLength: 6 }).map((parts) => parts.join(""));
}

function run(text, intensity) {
  const settings = settingsSchema.parse({ cavemanConfig: { intensity }, languageConfig: { enabled: true } });
  return condense(text, { ...settings, role: "user", packs })?.text ?? text;
}

describe.each(PACK_LANGUAGES)("in %s", async (language) => {
  const intensities = fc.constantFrom("lite", "full", "ultra");
  const samples = fc.sample(fc.tuple(messages(language), intensities), {
    seed: 5,
    numRuns: language === "en" ? 400 : 80,
  });
  const cases = await Array.fromAsync(await samples, ([before, intensity]) => ({
    before,
    intensity,
    after: run(before, intensity),
  }));
  const words = MEANING[language].join("|");
  const meaning = new RegExp(["zh", "ja"].includes(language) ? words : `(?<!\\p{L})(?:${words})(?!\\p{L})`, "giu");
  const items = new RegExp(PROTECTED.map((item) => item.trim().replace(/[.?()]/g, "\\$&")).join("|"), "g");

  test("many of the generated messages are shortened, and none grows or breaks a character", () => {
    expect(cases.filter(({ before, after }) => after !== before).length).toBeGreaterThan(cases.length / 3);
    for (const { before, after } of cases) {
      expect(after.length).toBeLessThanOrEqual(before.length);
      expect(after.isWellFormed()).toBe(true);
    }
  });

  test("protected items survive, in order", () => {
    for (const { before, after } of cases) expect(after.match(items), before).toEqual(before.match(items));
  });

  test("negations and limits survive, in order", () => {
    const found = (text) => text.toLowerCase().replace(COURTESIES, "").match(meaning);
    for (const { before, after } of cases) expect(found(after), before).toEqual(found(before));
  });

  test("no question mark goes, but that of a greeting", () => {
    const questions = (text) => text.replace(/(?:tudo bem|qué tal)\?/g, "").match(/[?？]/g)?.length ?? 0;
    for (const { before, after } of cases) expect(questions(after), before).toBeGreaterThanOrEqual(questions(before));
  });

  test("a second pass changes nothing", () => {
    for (const { after, intensity } of cases) expect(run(after, intensity)).toBe(after);
  });
});
