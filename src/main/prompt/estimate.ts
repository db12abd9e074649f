import { sumBy } from "es-toolkit";
import { type Item, identityOf, type SentItem } from "./item.ts";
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

/** Cheap enough for the request path, where decisions are made; real counts come later. */
export function estimateTokens({ head, items }: Prompt): number {
  const tools = charsIn(head.tools.map(({ definition }) => definition));
  return Math.ceil((tools + sumBy(head.system, charsOf) + sumBy(items, charsOf)) / CHARS_PER_TOKEN);
}

export const sentChars = ({ item, form }: SentItem): number => form?.text.length ?? charsOf(item);
