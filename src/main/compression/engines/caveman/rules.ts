import { LRUCache } from "lru-cache";
import type { CavemanConfig } from "../../../../shared/settings/caveman.ts";
import { LEVELS } from "../../../../shared/settings/modes.ts";
import { sameLanguage } from "../../language.ts";
import type { Rule, RulePack } from "./rule-pack.ts";

export interface CompiledRule {
  rule: Rule;
  pattern: RegExp;
  /** What stands in place of a match; undefined leaves it alone. */
  replace(match: RegExpExecArray): string | undefined;
}

const compiledPacks = new LRUCache<string, CompiledRule[]>({ max: 500 });

const mapKey = (text: string) => text.trim().toLowerCase().replace(/\s+/g, " ");

const expand = (template: string, match: RegExpExecArray) =>
  template.replace(/\$(?:([$&])|([1-9]\d?)|<(\w+)>)/g, (_, sign?: string, index?: string, name?: string) => {
    if (sign) return sign === "$" ? "$" : match[0];
    return (name ? match.groups?.[name] : match[Number(index)]) ?? "";
  });

function compileRule(rule: Rule): CompiledRule {
  const { replacement, replacementMap } = rule;
  const pattern = new RegExp(rule.pattern, `g${rule.flags.replace(/[gy]/g, "")}`);
  if (!replacementMap) return { rule, pattern, replace: (match) => expand(replacement ?? "", match) };
  const map = new Map(Object.entries(replacementMap).map(([key, value]) => [mapKey(key), value]));
  return { rule, pattern, replace: ([text]) => map.get(mapKey(text)) ?? replacement };
}

function compilePack({ digest, rules }: RulePack): CompiledRule[] {
  const compiled = compiledPacks.get(digest) ?? rules.map(compileRule);
  compiledPacks.set(digest, compiled);
  return compiled;
}

/** A language's rules in running order. A user's rule takes the place of a built-in one of the same name. */
export function rulesOf(packs: readonly RulePack[], language: string): (CompiledRule & Pick<RulePack, "source">)[] {
  const from = (source: RulePack["source"]) =>
    packs
      .filter((pack) => pack.source === source && sameLanguage(pack.language, language))
      .flatMap(compilePack)
      .map((compiled) => ({ ...compiled, source }));
  const users = from("user");
  const taken = new Set(users.map(({ rule }) => rule.name));
  return [...users, ...from("builtin").filter(({ rule }) => !taken.has(rule.name))];
}

export const intensitiesOf = ({ minIntensity }: Rule) => LEVELS.slice(LEVELS.indexOf(minIntensity));

export const isActive = (rule: Rule, role: string, { intensity, skipRules }: CavemanConfig): boolean =>
  (rule.context === "all" || rule.context === role) &&
  intensitiesOf(rule).includes(intensity) &&
  !skipRules.includes(rule.name);
