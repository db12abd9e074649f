import { LRUCache } from "lru-cache";
import { RE2JS } from "re2js";
import type { LanguageConfig } from "../../../../shared/settings/caveman.ts";
import type { Settings } from "../../../../shared/settings/compression.ts";
import { detectLanguage, isWellKnown, looksForeign, sameLanguage } from "../../language.ts";
import { applyRule } from "./apply-rule.ts";
import { mask, type Range, rangesOf } from "./mask.ts";
import { maskAllButProse } from "./prose.ts";
import type { RulePack } from "./rule-pack.ts";
import { isActive, rulesOf } from "./rules.ts";
import { wordingRanges } from "./wording.ts";

const MAX_ROUNDS = 8;

export interface CondenseOptions extends Pick<Settings, "cavemanConfig" | "languageConfig"> {
  role: string;
  packs: readonly RulePack[];
}

const preservePatterns = new LRUCache<string, RE2JS>({ max: 200, memoMethod: (source) => RE2JS.compile(source) });

function* preservedRanges(text: string, sources: readonly string[]): Generator<Range> {
  for (const source of sources) {
    const matcher = preservePatterns.memo(source).matcher(text);
    while (matcher.find()) yield { start: matcher.start(), end: matcher.end() };
  }
}

/** The language whose rules may touch this prose. Choosing one in the settings never turns it loose on another. */
function ruleLanguage(prose: string, config: LanguageConfig): string | undefined {
  const detected = detectLanguage(prose);
  if (config.autoDetect) return detected;
  const enabled = (language: string) => config.enabledPacks.some((pack) => sameLanguage(pack, language));
  const chosen = config.enabled && (enabled(config.defaultLanguage) || !enabled("en")) ? config.defaultLanguage : "en";
  // Where detection could not have named the language, the user's word is the best evidence.
  return (detected ? sameLanguage(detected, chosen) : !isWellKnown(chosen)) ? chosen : undefined;
}

/** Repeats a rewriting until it changes nothing. A text that does not settle stays as it came. */
function settle(text: string, rewrite: (text: string) => string): string {
  let current = text;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const next = rewrite(current);
    if (next === current) return current;
    current = next;
  }
  return text;
}

function runRules(text: string, options: CondenseOptions, fired: Set<string>): string {
  const { cavemanConfig, languageConfig, role, packs } = options;
  const prose = maskAllButProse(text, [...preservedRanges(text, cavemanConfig.preservePatterns)]);
  const language = ruleLanguage(prose.text, languageConfig);
  if (!language) return text;
  const rules = rulesOf(packs, language).filter(({ rule }) => isActive(rule, role, cavemanConfig));
  const isForeign = ({ start, end }: Range) => looksForeign(prose.text.slice(start, end), language);
  const own = mask(prose.text, [...wordingRanges(prose.text), ...rangesOf(prose.text, /.+/g).filter(isForeign)]);
  const rewritten = settle(own.text, (before) =>
    rules.reduce((current, compiled) => {
      const next = applyRule(current, compiled);
      if (next !== current) fired.add(compiled.rule.name);
      return next;
    }, before),
  );
  return prose.restore(own.restore(rewritten));
}

/** Shortens the prose in a text. Cuts can change what counts as prose, so it goes on until another pass would find nothing. */
export function condense(text: string, options: CondenseOptions): { text: string; rules: string[] } | undefined {
  const fired = new Set<string>();
  const result = settle(text, (current) => runRules(current, options, fired));
  // A message that is all courtesy still has to say something.
  return result !== text && /[\p{L}\p{N}]/u.test(result) ? { text: result, rules: [...fired] } : undefined;
}
