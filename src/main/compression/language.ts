import { memoize } from "es-toolkit";
import { francAll } from "franc-min";

const SAMPLE_CHARS = 2000;
const MIN_SIGNS = 2;
/** No neighbour shares this many of its words, and franc is unsure of a short sentence. */
const SURELY_ENGLISH_SIGNS = 3;
const LONE_SIGN_CHARS = 40;
/** How far behind its own favourite franc may place a language that the text's words point to. */
const FRANC_AGREES = 0.8;
/** What franc needs to be believed on its own. */
const FRANC_ALONE = { chars: 120, runnerUp: 0.9 };

const words = (list: string) =>
  new RegExp(`(?<![\\p{L}\\p{N}'’])(?:${list.replaceAll(" ", "|")})(?![\\p{L}\\p{N}])`, "giu");

/** What gives a language away even in a short text: common words that its neighbours lack, or its script. */
const SIGNS: Record<string, RegExp> = {
  en: words(
    "the and you your that this with for not are it have has but can could would should please what when why how " +
      "which there from they be to if thanks thank need does don't doesn't i'm i'd my at by were been just about " +
      "think basically actually because",
  ),
  "pt-BR": words(
    "você vocês não uma um com os ao é são eu isso esse essa muito obrigado obrigada também então pode poderia " +
      "gostaria em na dos meu minha seu sua fazer arquivo mais foi olá ele ela já pelo pela ou vou preciso tem " +
      "acho basicamente verdade fim \\p{L}+ç(?:ão|ões)",
  ),
  es: words(
    "el los las y una es pero muy gracias hola puedes podrías quiero necesito esto eso cuando hay también " +
      "archivo hacer qué cómo más sin gustaría estoy tengo tiene ahora yo sus usted así después " +
      "creo básicamente realidad fuera posible importaría deberíamos \\p{L}+[cs]i(?:ón|ones)",
  ),
  fr: words(
    "les des est une je vous nous pas pour dans avec ce cette sur et merci bonjour être très fichier peux " +
      "pourrais c'est j'ai s'il au aux sont faire elle mon à ça tous avant " +
      "du afin plaît parce qu'il qu'on dois faut",
  ),
  de: words(
    "der das und ist nicht ich ein eine einen mit für auf dass wenn bitte danke kannst könntest wir sie den " +
      "dem zu auch aber wird sind warum wie noch datei mir dir von bei nach",
  ),
  it: words(
    "che di è per gli della delle nel nella sono questo questa grazie ciao puoi potresti vorrei perché anche " +
      "più quello fare essere ho abbiamo dei sul alla favore prima tutti cosa",
  ),
  id: words(
    "yang dan saya kamu anda tidak ini itu untuk dengan dari bisa tolong terima kasih ada akan sudah apakah " +
      "karena pada jika kalau ke kami kita adalah mohon jangan agar",
  ),
  vi: /[ăđơưạ-ỹ]/giu,
  ru: words(
    "что это если пожалуйста спасибо чтобы как я ты вы мы бы был было нужно можно почему когда только ещё еще " +
      "и но он она его уже очень этот привет в с",
  ),
  ja: /[ぁ-ゖ]{1,2}/gu,
  zh: /[的了是我你您请这這们們吗嗎呢吧个么麼没沒为给把说谢謝在不]/gu,
};
/** Latin names and terms mislead franc about these, and their scripts need no second opinion. */
const KNOWN_BY_SCRIPT = new Set(["ja", "zh"]);
/** Letters of Russian's neighbours, with which it shares many short words. */
const OTHER_CYRILLIC = /[іїєґўјљњћђџқғңүұөә]/iu;

const primaryTag = (language: string) => language.toLowerCase().split(/[-_]/)[0];

/** `pt`, `pt-br` and `pt-BR` are one language. */
export const sameLanguage = (one: string, other: string): boolean => primaryTag(one) === primaryTag(other);

/** Whether `detectLanguage` can name this language from a sentence or two. */
export const isWellKnown = (language: string): boolean => Object.keys(SIGNS).some((own) => sameLanguage(own, language));

export const isCommonWord = (word: string): boolean => Object.values(SIGNS).some((signs) => word.search(signs) === 0);

function rankBySigns(text: string): { language: string; signs: number }[] {
  const ranking = Object.entries(SIGNS).map(([language, signs]) => ({
    language,
    signs: text.match(signs)?.length ?? 0,
  }));
  // Japanese is written with Chinese characters too.
  const isJapanese = ranking.some(({ language, signs }) => language === "ja" && signs >= MIN_SIGNS);
  return ranking.filter(({ language }) => !isJapanese || language !== "zh").sort((a, b) => b.signs - a.signs);
}

// Making a locale for each candidate would take longer than the detection.
const tagOf = memoize((code: string) => new Intl.Locale(code).baseName);

const rankByTrigrams = (text: string) => francAll(text).map(([code, score]) => ({ language: tagOf(code), score }));

/** The language of a text, or undefined when that is not clear. */
export function detectLanguage(text: string): string | undefined {
  const sample = text.slice(0, SAMPLE_CHARS);
  const [first, second] = rankBySigns(sample);
  const favourite = first && first.signs >= Math.max(MIN_SIGNS, 2 * (second?.signs ?? 0)) ? first.language : undefined;
  if (favourite && KNOWN_BY_SCRIPT.has(favourite)) return favourite;
  if (favourite === "en" && (first?.signs ?? 0) >= SURELY_ENGLISH_SIGNS) return favourite;
  if (favourite === "ru") return OTHER_CYRILLIC.test(sample) ? undefined : russianOrNot(sample);

  const trigrams = rankByTrigrams(sample);
  const [best, runnerUp] = trigrams;
  const francIsSure = sample.length >= FRANC_ALONE.chars && (runnerUp?.score ?? 0) < FRANC_ALONE.runnerUp;
  if (best && francIsSure && best.language !== "und" && !isWellKnown(best.language)) return best.language;
  if (!favourite) {
    // One sign will do where no other language has any, and franc's first choice is the same.
    const isLone = first?.signs === 1 && !second?.signs && sample.length >= LONE_SIGN_CHARS;
    return isLone && best && sameLanguage(best.language, first.language) ? first.language : undefined;
  }
  const score = trigrams.find(({ language }) => sameLanguage(language, favourite))?.score ?? 0;
  return score >= FRANC_AGREES ? favourite : undefined;
}

// Bulgarian has no letter of its own, but lacks these.
const russianOrNot = (sample: string) => (/[ыэё]|ь(?!о)/iu.test(sample) ? "ru" : undefined);

/** Whether one line of a text in `language` shows more signs of being in another. */
export function looksForeign(line: string, language: string): boolean {
  const ranking = rankBySigns(line);
  const own = ranking.find((entry) => sameLanguage(entry.language, language));
  return (ranking[0]?.signs ?? 0) > (own?.signs ?? MIN_SIGNS);
}
