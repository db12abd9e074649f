import { hash } from "node:crypto";
import { sum, sumBy } from "es-toolkit";
import type { Measurer } from "../../accounting/measure.ts";
import type { Advisor } from "../../agents/advisor.ts";
import { asObject, asString, parseJson } from "../../dialects/json.ts";
import { type Item, unshortened } from "../../prompt/item.ts";
import type { Prompt } from "../../prompt/prompt.ts";
import type { Part } from "../../store/heads.ts";

/** Far more than any agent sends. */
const MAX_PARTS = 2000;
/** Whatever is longer, or has a control character, is not a name, and is not kept. */
const isName = (name: string) => /^\P{Cc}{1,300}$/u.test(name);

/** What every request of a conversation opens with. Sizes are in o200k. */
export interface Weighed {
  id: string;
  parts: Part[];
  tools: Set<string>;
  toolTokens: number;
  systemTokens: number;
  /** Of the system prompt, and the instruction files and skills that follow it. */
  textTokens: number;
}

type Found = Omit<Part, "tokens"> & { text: string };

function partsIn({ text }: Item, { instructionFiles, skills }: Advisor): Found[] {
  const files = instructionFiles ? [...text.matchAll(instructionFiles)] : [];
  const entries = skills ? [...(skills.list.exec(text)?.[0].matchAll(skills.entry) ?? [])] : [];
  // A match shares memory with the text that it was cut from.
  const nameOf = ({ groups }: RegExpExecArray) => structuredClone(groups?.name ?? "");
  return [
    ...files.map((match): Found => ({ kind: "file", name: nameOf(match), text: match.groups?.text ?? "" })),
    ...entries.map((match): Found => ({ kind: "skill", name: nameOf(match), text: match[0] })),
  ];
}

export async function weigh({ head, items }: Prompt, advisor: Advisor, measurer: Measurer): Promise<Weighed> {
  // An agent's own text in a user's message opens with a tag or a heading.
  const opening = items.filter(({ turn, role, text }) => !turn && (role === "system" || /^[<#]/.test(text)));
  const inSystem = head.system.flatMap((item) => partsIn(item, advisor));
  const found = [...inSystem, ...opening.flatMap((item) => partsIn(item, advisor))].slice(0, MAX_PARTS);
  const loaded = head.tools.filter(({ deferred }) => !deferred);
  const sizesOf = async (some: Item[]) => (await measurer.items(some.map(unshortened))).map(({ before }) => before);
  const [toolSizes, textSizes, systemSizes] = await Promise.all([
    measurer.tools(loaded),
    sizesOf(found.map(({ text }) => ({ role: "system", text, turn: 0 }))),
    sizesOf(head.system),
  ]);
  const tools = loaded.map(({ name, group }, at): Part => {
    const names = group ? { name: `${group}__${name}`, bare: name } : { name };
    return { kind: "tool", ...names, tokens: toolSizes[at] ?? 0 };
  });
  const texts = found.map(({ kind, name }, at): Part => ({ kind, name, tokens: textSizes[at] ?? 0 }));
  const parts = [...tools.slice(0, MAX_PARTS), ...texts].filter(({ name }) => isName(name));
  return {
    id: hash("sha256", JSON.stringify(parts), "base64url").slice(0, 16),
    parts,
    tools: new Set(tools.map(({ name }) => name)),
    toolTokens: sum(toolSizes),
    systemTokens: sum(systemSizes),
    textTokens: sum(systemSizes) + sumBy(texts.slice(inSystem.length), ({ tokens }) => tokens),
  };
}

/** Stands among the called tools for a server whose resources were read. */
export const resourcesOf = (server: string): string => `resources of ${server}`;

export function calledIn(items: readonly Item[], advisor: Advisor): Set<string> {
  const names = items.flatMap(({ role, call }) => {
    if (role !== "call" || !call) return [];
    const { name, input } = call;
    const server =
      /mcp_?resource/i.test(name) && asString(asObject(typeof input === "string" ? parseJson(input) : input).server);
    return [name, ...(server ? [resourcesOf(server)] : []), ...(advisor.calledIn?.(call) ?? [])];
  });
  return new Set(names.filter(isName));
}
