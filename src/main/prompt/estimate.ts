import { sumBy } from "es-toolkit";
import { guessTokens } from "./guess-tokens.ts";
import { type Form, type Item, identityOf, readable, type SentItem, textOf } from "./item.ts";
import type { Prompt } from "./prompt.ts";

export const CHARS_PER_TOKEN = 4;

/** The characters of text in a JSON value. It does not recurse, so nesting has no limit. */
function charsIn(value: unknown): number {
  let chars = 0;
  const pending = [value];
  while (pending.length) {
    const next = pending.pop();
    if (typeof next !== "object" || next === null) chars += String(next ?? "").length;
    else for (const [key, inner] of Object.entries(next)) chars += key.length + Math.sign(pending.push(inner));
  }
  return chars;
}

const callChars = new WeakMap<object, number>();

/** An item's size in characters; a call's is that of its arguments. */
export function charsOf(item: Item): number {
  const { role, text, call } = item;
  if (role !== "call" || !call) return text.length;
  const chars = callChars.get(identityOf(item)) ?? call.name.length + charsIn(call.input);
  callChars.set(identityOf(item), chars);
  return chars;
}

const guesses = new WeakMap<object, number>();

function guessed(key: object, read: () => string): number {
  const tokens = guesses.get(key) ?? guessTokens(read());
  guesses.set(key, tokens);
  return tokens;
}

const tokensOf = (item: Item) => guessed(identityOf(item), () => textOf(item));

/** The request before this one: what went in place of its items, and the provider's count of it. */
export interface Counted {
  forms: readonly (Form | undefined)[];
  tokens: number;
}

/**
 * The size of a prompt as the client wrote it. Each item is read once, so it is cheap enough for the request path,
 * where decisions are made; real counts come later. What the provider last counted beyond the estimate is added.
 */
export function estimateTokens({ head, items }: Prompt, last?: Counted): number {
  const tools = sumBy(head.tools, ({ definition, deferred }) => (deferred ? 0 : guessTokens(readable(definition))));
  const ofHead = tools + sumBy(head.system, tokensOf);
  const lastSent = sumBy(items.slice(0, last?.forms.length ?? 0), (item, at) => {
    const form = last?.forms[at];
    return form ? guessed(form, () => form.text) : tokensOf(item);
  });
  return Math.ceil(ofHead + sumBy(items, tokensOf) + Math.max((last?.tokens ?? 0) - ofHead - lastSent, 0));
}

export const sentChars = ({ item, form }: SentItem): number => form?.text.length ?? charsOf(item);
