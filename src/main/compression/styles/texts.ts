import de from "../../../../resources/styles/de.json" with { type: "json" };
import en from "../../../../resources/styles/en.json" with { type: "json" };
import es from "../../../../resources/styles/es.json" with { type: "json" };
import fr from "../../../../resources/styles/fr.json" with { type: "json" };
import id from "../../../../resources/styles/id.json" with { type: "json" };
import it from "../../../../resources/styles/it.json" with { type: "json" };
import ja from "../../../../resources/styles/ja.json" with { type: "json" };
import ptBR from "../../../../resources/styles/pt-BR.json" with { type: "json" };
import ru from "../../../../resources/styles/ru.json" with { type: "json" };
import vi from "../../../../resources/styles/vi.json" with { type: "json" };
import zh from "../../../../resources/styles/zh.json" with { type: "json" };
import type { Level } from "../../../shared/settings/modes.ts";
import { sameLanguage } from "../language.ts";

export interface StyleTexts {
  language: string;
  /** Closes the block: what no style may change. */
  boundary: string;
  styles: Partial<Record<string, Record<Level, string>>>;
}

const ENGLISH: StyleTexts = { language: "en", ...en };
const TRANSLATIONS = Object.entries({ "pt-BR": ptBR, es, de, fr, it, ru, zh, ja, id, vi });
const ALL: StyleTexts[] = [ENGLISH, ...TRANSLATIONS.map(([language, texts]) => ({ language, ...texts }))];

export const STYLE_LANGUAGES: readonly string[] = ALL.map(({ language }) => language);

/** A language without a translation gets English. */
export const styleTexts = (language: string): StyleTexts =>
  ALL.find((texts) => sameLanguage(texts.language, language)) ?? ENGLISH;
