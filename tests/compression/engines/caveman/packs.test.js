import { describe, expect, test } from "vitest";
import { countTokens } from "../../../../src/main/accounting/tokenizer.ts";
import { loadBuiltinPacks } from "../../../../src/main/catalog/rule-packs.ts";
import { applyRule } from "../../../../src/main/compression/engines/caveman/apply-rule.ts";
import { rulesOf } from "../../../../src/main/compression/engines/caveman/rules.ts";
import { PACK_LANGUAGES } from "../../../support/wordy.js";

const packs = loadBuiltinPacks();

test("ten languages ship, and no two rules share a name", () => {
  expect(new Set(packs.map(({ language }) => language))).toEqual(new Set(PACK_LANGUAGES));
  const names = packs.flatMap(({ rules }) => rules.map(({ name }) => name));
  expect(new Set(names).size).toBe(names.length);
});

describe.each(PACK_LANGUAGES)("the %s pack", (language) => {
  const rules = rulesOf(packs, language);

  test("is a full one, with rules at each intensity", () => {
    expect(rules.length).toBeGreaterThanOrEqual(language === "en" ? 45 : 20);
    expect(new Set(rules.map(({ rule }) => rule.minIntensity)).size).toBe(3);
  });

  test("saves o200k tokens with every rule, on the rule's example", () => {
    for (const compiled of rules) {
      const { name, example } = compiled.rule;
      expect(countTokens(applyRule(example, compiled)), name).toBeLessThan(countTokens(example));
    }
  });

  test("saves o200k tokens with every entry of a replacement map", () => {
    const midSentence = (phrase) => (phrase && !["zh", "ja"].includes(language) ? ` ${phrase}` : phrase);
    for (const [phrase, shorter] of rules.flatMap(({ rule }) => Object.entries(rule.replacementMap ?? {}))) {
      expect(countTokens(midSentence(shorter)), phrase).toBeLessThan(countTokens(midSentence(phrase)));
    }
  });
});
