import { PLACEHOLDER } from "./mask.ts";
import { Mender } from "./mender.ts";
import type { CompiledRule } from "./rules.ts";

const NEGATING_WORDS =
  "not|no|never|none|nor|neither|nothing|without|cannot|não|nunca|nem|sem|ni|sin|ne|pas|jamais|sans|nicht|" +
  "kein\\p{L}*|nie|ohne|non|mai|senza|не|нет|ни|без|tidak|bukan|jangan|tanpa|belum";
export const NEGATION = new RegExp(`(?<!\\p{L})(?:${NEGATING_WORDS})(?!\\p{L})|n['’]t|[不没别勿]|ない|ません`, "giu");
/** Set phrases of courtesy whose negative form denies nothing. */
const COURTESIES =
  /不好意思|能不能|可不可以|すみません|いただけません|^(?:if you \w+n['’]t mind|if it.{2,3} not too much trouble|si no (?:es (?:mucha )?molestia|te importa)|se (?:você )?não (?:for (?:muito )?incômodo|se importar?)|si \S+ ne \S+ dérange pas|se non ti dispiace|\w+ tidak merepotkan),/gi;
const ITEM = new RegExp(`${PLACEHOLDER.source}|\\p{Nd}+`, "gu");

const negationsIn = (text: string) => text.replace(COURTESIES, "").match(NEGATION)?.length ?? 0;
const itemsIn = (text: string) => text.match(ITEM)?.join() ?? "";

/** Holds every rule, a user's too, to a shorter text with the same negations, numbers and masked items. */
const isSafe = (before: string, after: string) =>
  after.length < before.length &&
  before.isWellFormed() &&
  itemsIn(before) === itemsIn(after) &&
  negationsIn(before) === negationsIn(after);

export function applyRule(text: string, { rule, pattern, replace }: CompiledRule): string {
  const result = new Mender();
  const quotes = Boolean(rule.replacement?.startsWith("$"));
  let from = 0;
  for (const match of text.matchAll(pattern)) {
    const replacement = replace(match);
    if (replacement === undefined || !isSafe(match[0], replacement)) continue;
    result.keep(text.slice(from, match.index));
    result.replace(match[0], replacement, quotes);
    from = match.index + match[0].length;
  }
  if (!from) return text;
  result.keep(text.slice(from));
  return result.finish();
}
