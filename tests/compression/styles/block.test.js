import { getEncoding } from "js-tiktoken";
import { describe, expect, test } from "vitest";
import { resolveStyles, styleBlock, styleLanguage } from "../../../src/main/compression/styles/block.ts";
import { OUTPUT_STYLE_CATALOG, STYLES_MARKER } from "../../../src/main/compression/styles/catalog.ts";
import { STYLE_LANGUAGES, styleTexts } from "../../../src/main/compression/styles/texts.ts";
import { settingsSchema } from "../../../src/shared/settings/compression.ts";

const LANGUAGES = ["en", "pt-BR", "es", "de", "fr", "it", "ru", "zh", "ja", "id", "vi"];
const EVERYWHERE = ["terse-prose", "less-code", "ponytail", "i-have-adhd"];
const LEVELS = ["lite", "full", "ultra"];
const GERMAN = "Kannst du bitte den Fehler in der Anmeldung beheben?";
const terse = [{ id: "terse-prose", level: "full" }];
const resolve = (settings, text = "") => resolveStyles(settingsSchema.parse(settings), text);

describe("the matrix of styles, levels and languages", () => {
  const encoding = getEncoding("o200k_base");
  const textsOf = (language) => Object.values(styleTexts(language).styles).flatMap(Object.values);

  test("has these styles and these languages", () => {
    expect(OUTPUT_STYLE_CATALOG.map(({ id }) => id)).toEqual([...EVERYWHERE, "terse-cjk"]);
    expect(STYLE_LANGUAGES).toEqual(LANGUAGES);
  });

  test.each(LANGUAGES)("%s has each of its styles at each level, in a short text", (language) => {
    const { styles, boundary } = styleTexts(language);
    const offered = OUTPUT_STYLE_CATALOG.filter(({ onlyFor = language }) => onlyFor === language);
    expect(Object.keys(styles)).toEqual(offered.map(({ id }) => id));
    for (const levels of Object.values(styles)) expect(Object.keys(levels)).toEqual(LEVELS);
    for (const text of [boundary, ...textsOf(language)]) expect(encoding.encode(text).length, text).toBeLessThan(60);
  });

  test("repeats no text", () => {
    const texts = LANGUAGES.flatMap(textsOf);
    expect(new Set(texts).size).toBe(11 * 4 * 3 + 3);
  });
});

test("styles combine in catalogue order, behind one marker and before one boundary clause", () => {
  const { styles, boundary } = styleTexts("en");
  const choices = [{ id: "i-have-adhd", level: "lite" }, { id: "unknown", level: "full" }, ...terse, ...terse];
  expect(styleBlock(choices, "en").split("\n")).toEqual([
    STYLES_MARKER,
    styles["terse-prose"].full,
    styles["i-have-adhd"].lite,
    boundary,
  ]);
});

test("unknown ids alone give no block", () => {
  expect(styleBlock([{ id: "constructor", level: "full" }], "en")).toBeUndefined();
});

test("terse-cjk is offered in Chinese alone", () => {
  const outputStyles = [{ id: "terse-cjk", level: "full" }];
  expect(resolve({ outputStyles })).toBeUndefined();
  expect(resolve({ outputStyles, languageConfig: { enabled: true } }, "请帮我修复这个问题").ids).toEqual(["terse-cjk"]);
});

test.each(LANGUAGES)("the legacy output mode gives the bytes of terse-prose in %s", (defaultLanguage) => {
  const languageConfig = { enabled: true, autoDetect: false, defaultLanguage };
  for (const level of LEVELS) {
    const legacy = resolve({ languageConfig, cavemanOutputMode: { enabled: true, intensity: level } });
    expect(legacy.text).toBe(styleBlock([{ id: "terse-prose", level }], defaultLanguage));
  }
});

test("chosen styles outrank the legacy mode", () => {
  const outputStyles = [{ id: "ponytail", level: "lite" }];
  expect(resolve({ outputStyles, cavemanOutputMode: { enabled: true } }).ids).toEqual(["ponytail"]);
});

test("the master switch turns styles off", () => {
  expect(resolve({ enabled: false, outputStyles: terse })).toBeUndefined();
});

test.each([
  ["English while languages are off", {}, GERMAN, "en"],
  ["the detected one", { enabled: true }, GERMAN, "de"],
  ["the default when detection is unsure", { enabled: true, defaultLanguage: "fr" }, "ok", "fr"],
  ["the default when detection is off", { enabled: true, autoDetect: false, defaultLanguage: "pt" }, GERMAN, "pt-BR"],
  ["English when there is no translation", { enabled: true, autoDetect: false, defaultLanguage: "hu" }, "", "en"],
])("the block's language is %s", (_, languageConfig, text, language) => {
  expect(resolve({ outputStyles: terse, languageConfig }, text).text).toBe(styleBlock(terse, language));
});

test("wording after a colon does not choose the language", () => {
  const settings = settingsSchema.parse({ languageConfig: { enabled: true, defaultLanguage: "de" } });
  const text = "Can you check this for me: El pedido es muy grande y no hay más envíos, pero gracias por los datos.";
  expect(styleLanguage(settings, text)).toBe("en");
});
