import type { Settings, StyleChoice } from "../../../shared/settings/compression.ts";
import { chosenStyles } from "../../../shared/settings/styles.ts";
import { maskAllButProse } from "../engines/caveman/prose.ts";
import { detectLanguage } from "../language.ts";
import { OUTPUT_STYLE_CATALOG, STYLES_MARKER } from "./catalog.ts";
import { styleTexts } from "./texts.ts";

/** What a colon introduces need not be in the writer's language. */
const AFTER_COLON = /(?<=: )\p{Lu}.*|(?<=：).+/gu;

/** The chosen styles that exist in this language, in catalogue order. Of two choices of a style, the last counts. */
function instructionsOf(choices: readonly StyleChoice[], language: string): { id: string; text: string }[] {
  const { styles } = styleTexts(language);
  return OUTPUT_STYLE_CATALOG.flatMap(({ id }) => {
    const level = choices.findLast((choice) => choice.id === id)?.level;
    const text = level && styles[id]?.[level];
    return text ? [{ id, text }] : [];
  });
}

/** The text that leads the system prompt: the marker, the instructions, and the boundary clause once. */
export function styleBlock(choices: readonly StyleChoice[], language: string): string | undefined {
  const instructions = instructionsOf(choices, language).map(({ text }) => text);
  if (!instructions.length) return undefined;
  return [STYLES_MARKER, ...instructions, styleTexts(language).boundary].join("\n");
}

export function styleLanguage({ languageConfig }: Settings, lastUserText: string): string {
  if (!languageConfig.enabled) return "en";
  if (!languageConfig.autoDetect) return languageConfig.defaultLanguage;
  const prose = maskAllButProse(lastUserText).text.replace(AFTER_COLON, "");
  return detectLanguage(prose) ?? languageConfig.defaultLanguage;
}

/** The styles that a conversation beginning now gets. */
export function resolveStyles(settings: Settings, lastUserText: string): { ids: string[]; text: string } | undefined {
  const choices = chosenStyles(settings);
  if (!settings.enabled || !choices.length) return undefined;
  const language = styleLanguage(settings, lastUserText);
  const text = styleBlock(choices, language);
  return text ? { ids: instructionsOf(choices, language).map(({ id }) => id), text } : undefined;
}
