import { expect, test } from "vitest";
import { detectLanguage, looksForeign, sameLanguage } from "../../src/main/compression/language.ts";
import { PACK_LANGUAGES, wordyPrompts } from "../support/wordy.js";

test.each(PACK_LANGUAGES)("chatty requests in %s are recognised", (language) => {
  for (const prompt of wordyPrompts(language)) expect(detectLanguage(prompt), prompt).toBe(language);
});

test.each([
  ["en", "Could you please fix the login bug?"],
  ["de", "Kannst du bitte den Fehler beheben?"],
  ["es", "¿Puedes arreglar el error, por favor?"],
  ["zh", "请帮我修复 login handler 的 bug"],
  ["ja", "login handler のバグを直してください"],
  ["ru", "Пожалуйста, исправь ошибку в login handler, если можешь"],
  ["vi", "Bạn có thể sửa lỗi đăng nhập này được không?"],
])("one sentence is enough for %s", (language, text) => {
  expect(detectLanguage(text)).toBe(language);
});

test.each([
  "",
  "ok",
  "Vou a Lisboa",
  "npm run build",
  "Kun je alsjeblieft de fout in het formulier oplossen, want dat is wat we nodig hebben",
  "Будь ласка, виправ помилку в формі, я не знаю, чому вона падає",
  "Моля, поправи грешката в кода и я провери с тестовете",
  "Please fix the bug. Bitte behebe den Fehler.",
])("no language is named for %j", (text) => {
  expect(detectLanguage(text)).toBeUndefined();
});

test("a paragraph in a language without a built-in pack is named too", () => {
  const text =
    "Kérlek, nézd meg a bejelentkezési űrlapot, mert a küldés gomb egyáltalán nem csinál semmit, amikor rákattintok, és nem tudom, hogy miért történik ez.";
  expect(detectLanguage(text)).toBe("hu");
});

test("a line in another language stands out, and a line without signs does not", () => {
  expect(looksForeign("Vou a Lisboa", "en")).toBe(true);
  expect(looksForeign("Cheers!", "en")).toBe(false);
});

test("regions and case do not make another language", () => {
  expect(sameLanguage("pt", "PT-br")).toBe(true);
  expect(sameLanguage("it", "id")).toBe(false);
});
