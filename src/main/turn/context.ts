import { mapValues, sum } from "es-toolkit";
import type { ContextPart } from "../../shared/record.ts";
import { factsOf } from "../compression/aging/facts.ts";
import type { Item } from "../prompt/item.ts";
import { type Sizes, totalOf } from "./sizes.ts";
import type { Draft, Turn } from "./turn.ts";

function partOf(items: readonly Item[], index: number): ContextPart {
  const { role } = items[index] as Item;
  if (role === "call") return "calls";
  if (role === "assistant" || role === "system") return "messages";
  // Agents without tool calls get their results as the user's messages.
  const kind = factsOf(items, index)?.kind;
  if (kind === "file") return "files";
  return role === "user" && kind === "prose" ? "messages" : "output";
}

/** What a prompt consists of as it is sent, shared out so that the parts add up to its size. */
export function contextOf({ prompt }: Turn, { notes }: Draft, sizes: Sizes, ratio: number, tokens: number) {
  const parts: Record<ContextPart, number> = {
    head: (sizes.tools + totalOf(sizes.system, "after") + sizes.styles) * ratio,
    files: 0,
    output: 0,
    calls: 0,
    thinking: notes.thought.closed + notes.thought.open,
    messages: 0,
  };
  for (const [index, { after }] of sizes.items.entries()) parts[partOf(prompt.items, index)] += after * ratio;
  const counted = sum(Object.values(parts)) || 1;
  return mapValues(parts, (part) => Math.round((part * tokens) / counted));
}
