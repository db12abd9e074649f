import { uniq } from "es-toolkit";
import { unescaped } from "../dialects/json.ts";
import { escaped } from "../dialects/splice.ts";
import type { Item, SentItem, ToolCall } from "../prompt/item.ts";
import { argumentsOf } from "../reading/calls.ts";

const WORD = /\w[\w.-]{2,118}\w/g;
/** What sets a name in code, or of a file, apart from a word that the model knew anyway. */
const NAME_SHAPE = /[a-z][A-Z]|[A-Za-z][_.][A-Za-z]|[A-Za-z]\d/;
const OLD_TEXT_KEY = /^old_?(?:str|string|text)$/i;
const PATCH_START = "*** Begin Patch";
const FENCED = /^```\w*\r?\n([^`]+)^```/gm;
/** A shorter line, such as a closing brace, is somewhere in every prompt. */
const MIN_LINE_CHARS = 8;
const MAX_QUOTED_LINES = 200;

/** Something that an action took from its prompt. */
interface Need {
  /** Any one of these will do: a result may hold a line as an escaped JSON string. */
  spellings: string[];
  /** The newest item that holds it. */
  holder: number;
}

export interface Action {
  names: Need[];
  /** The existing lines that an edit quotes. */
  lines: Need[];
}

/** Each string in a call's arguments, under its own key. */
function stringsOf(call: ToolCall): [key: string, text: string][] {
  const strings: [string, string][] = [];
  const pending: [string, unknown][] = [["", argumentsOf(call) ?? call.input]];
  for (const [key, value] of pending) {
    if (typeof value === "string") strings.push([key, value]);
    else if (value && typeof value === "object") for (const entry of Object.entries(value)) pending.push(entry);
  }
  return strings;
}

function quotedLines(key: string, text: string): string[] {
  if (OLD_TEXT_KEY.test(key)) return text.split("\n");
  const start = text.indexOf(PATCH_START);
  if (start < 0) return [];
  // In a script the patch is a string literal.
  const patch = text[start + PATCH_START.length] === "\\" ? unescaped(text.slice(start)) : text.slice(start);
  return patch.split("\n").flatMap((line) => (/^[ -]/.test(line) ? line.slice(1) : []));
}

const namesIn = (text: string) => (text.match(WORD) ?? []).filter((word) => NAME_SHAPE.test(word));

/** Finds what a conversation's actions took from their prompts, and whether a shortened prompt still shows it. */
export class Needs {
  readonly #items: readonly Item[];
  readonly #texts: string[];
  readonly #usesTools: boolean;
  readonly #holders = new Map<string, number>();
  #indexed = 0;

  constructor(items: readonly Item[]) {
    this.#items = items;
    this.#texts = items.map(({ role, call, text }) =>
      role === "call" && call
        ? stringsOf(call)
            .map(([, value]) => value)
            .join("\n")
        : text,
    );
    this.#usesTools = items.some(({ role }) => role === "call");
  }

  /** The action in the answer that runs from `start` to `end`, if it holds one. Ask in order of time. */
  actionAt(start: number, end: number): Action | undefined {
    for (; this.#indexed < start; this.#indexed++) {
      for (const name of namesIn(this.#texts[this.#indexed] ?? "")) this.#holders.set(name, this.#indexed);
    }
    const strings = this.#items.slice(start, end).flatMap((item) => this.#argumentsIn(item));
    if (!strings.length) return undefined;
    const names = uniq(strings.flatMap(([, text]) => namesIn(text))).map((name) => ({
      spellings: [name],
      holder: this.#holders.get(name) ?? -1,
    }));
    const lines = uniq(strings.flatMap(([key, text]) => quotedLines(key, text)).map((line) => line.trim()))
      .filter((line) => line.length >= MIN_LINE_CHARS)
      .slice(0, MAX_QUOTED_LINES)
      .map((line) => uniq([line, escaped(line)]))
      .map((spellings) => ({
        spellings,
        holder: this.#texts.findLastIndex((text, at) => at < start && holds(text, spellings)),
      }));
    const wasInPrompt = ({ holder }: Need) => holder >= 0;
    return { names: names.filter(wasInPrompt), lines: lines.filter(wasInPrompt) };
  }

  /** The items that held what `sent` no longer shows. */
  hidden(needs: readonly Need[], sent: readonly SentItem[]): number[] {
    const isShown = ({ spellings, holder }: Need) =>
      !sent[holder]?.form || sent.findLast(({ form }, at) => holds(form?.text ?? this.#texts[at] ?? "", spellings));
    return needs.flatMap((need) => (isShown(need) ? [] : need.holder));
  }

  /** An agent without tools writes its commands in fenced blocks. */
  #argumentsIn({ role, call, text }: Item): [key: string, text: string][] {
    if (role === "call" && call) return stringsOf(call);
    return this.#usesTools ? [] : [...text.matchAll(FENCED)].map(([, command = ""]) => ["", command]);
  }
}

const holds = (text: string, spellings: readonly string[]) => spellings.some((spelling) => text.includes(spelling));
