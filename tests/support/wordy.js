import { readFileSync } from "node:fs";

export const PACK_LANGUAGES = ["en", "pt-BR", "es", "fr", "de", "it", "ru", "id", "zh", "ja"];

export const wordyPrompts = (language) =>
  readFileSync(new URL(`../fixtures/wordy/${language}.txt`, import.meta.url), "utf8")
    .trim()
    .split("\n");
