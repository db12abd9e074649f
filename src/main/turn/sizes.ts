import { sum, sumBy } from "es-toolkit";
import type { Usage } from "../../shared/record.ts";
import type { Measured, Measurer } from "../accounting/measure.ts";
import type { Stretch } from "../accounting/savings.ts";
import type { Sample } from "../accounting/token-ratio.ts";
import { asObject, asString } from "../dialects/json.ts";
import { readable } from "../prompt/item.ts";
import { MCP_SERVER, RECALL_TOOL } from "../prompt/notes.ts";
import type { Tool } from "../prompt/prompt.ts";
import type { Draft, Turn } from "./turn.ts";

/** A turn's text in o200k tokens. */
export interface Sizes {
  system: Measured[];
  items: Measured[];
  tools: number;
  /** The part of `tools` that is Pith's. */
  ownTools: number;
  styles: number;
}

const OWN_TOOL = new RegExp(`${RECALL_TOOL}$|^mcp__${MCP_SERVER}__`);

/** What a definition says of Pith's tools. A client may describe them in sections of another tool's text. */
function ownPartOf({ name, definition, deferred }: Tool): string {
  if (deferred) return "";
  if (OWN_TOOL.test(name)) return readable(definition);
  const description = asString(asObject(definition).description);
  if (!description.includes(RECALL_TOOL)) return "";
  return description
    .split(/^(?=#+ )/m)
    .filter((section) => section.startsWith("#") && section.includes(RECALL_TOOL))
    .join("");
}

export async function sizesOf({ prompt, recallTool }: Turn, draft: Draft, measurer: Measurer): Promise<Sizes> {
  const own = recallTool ? prompt.head.tools.map(ownPartOf).join("") : "";
  const [system, items, tools, [styles = 0, ownTools = 0]] = await Promise.all([
    measurer.items(draft.system),
    measurer.items(draft.items),
    measurer.tools(prompt.head.tools).then(sum),
    measurer.fixtures([draft.notes.styles?.text ?? "", own]),
  ]);
  return { system, items, tools, ownTools, styles };
}

export const totalOf = (stretches: readonly Stretch[], size: keyof Stretch): number =>
  sumBy(stretches, (stretch) => stretch[size]);

/** What the provider's count of a turn tells of its tokens. Under watch-only, the prompt went as it came. */
export function sampleOf({ prompt, past }: Turn, draft: Draft, sizes: Sizes, usage: Usage, watchOnly: boolean): Sample {
  const sent = (part: readonly Stretch[]) => totalOf(part, watchOnly ? "before" : "after");
  const { promptTokens, completionTokens: answer } = past.parent ?? {};
  const replayed = past.sent.forms.length;
  const added = sizes.items.slice(replayed).filter(({ item }) => item.role !== "assistant" && item.role !== "call");
  const grew = (draft.changedAt ?? Infinity) >= replayed && added.every(({ item }) => item.role !== "user");
  return {
    theirs: usage.promptTokens,
    ours: sizes.tools + sent(sizes.system) + sent(sizes.items) + (watchOnly ? 0 : sizes.styles),
    thinks: prompt.thinking.length > 0,
    growth: grew && promptTokens && answer ? { known: promptTokens + answer, answer, results: sent(added) } : undefined,
  };
}
