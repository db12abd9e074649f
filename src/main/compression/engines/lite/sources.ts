import { type Change, type SentItem, sentText, type ToolCall } from "../../../prompt/item.ts";
import { excerpt } from "../../../prompt/notes.ts";
import { originOfCall, writtenText } from "../../../reading/calls.ts";
import { type Line, readLines } from "../../../reading/gutter.ts";
import { readItem } from "../../../reading/read-item.ts";

/** Text that the agent can see, and that a reference may therefore point to. */
export interface Source {
  lines: Line[];
  /** What a marker calls it. */
  label: string;
  path?: string;
}

const LABEL_CHARS = 60;
/** Equal to no line of any text. */
const NO_LINE = "\n";
const RESPELLING =
  /^(?:json|log-prefixes|paths|collapseWhitespace|rtk-(?:api-responses|database-rows|search-results))$/;

/** Lines that were respelled may be equal where the originals differ. */
export const respellsLines = (changes: readonly Change[] = []): boolean =>
  changes.some(({ technique, rules = [] }) => [technique, ...rules].some((name) => RESPELLING.test(name)));

const sources = new WeakMap<SentItem, Source | undefined>();

/** A result as it was sent, or the text that a call wrote to a file. */
export function sourceAt(prompt: readonly SentItem[], index: number): Source | undefined {
  const sent = prompt[index];
  if (!sent) return undefined;
  if (!sources.has(sent)) {
    const { role, call } = sent.item;
    sources.set(sent, role === "call" && call ? writtenBy(call) : resultOf(sent, prompt[index - 1]));
  }
  return sources.get(sent);
}

function resultOf(sent: SentItem, previous = sent): Source | undefined {
  const { item, form } = sent;
  if (respellsLines(form?.changes) || form?.aged === "summary" || item.role === "system") return undefined;
  const passage = readItem([previous.item, item], 1).find((part) => typeof part !== "string");
  if (!passage || passage.kind === "prose") return undefined;
  const { path, commandLine, numberedBy } = passage;
  const tool = item.call?.name ?? "tool";
  const label = commandLine
    ? `\`${commandLabel(commandLine, path)}\``
    : `the ${tool} ${fileOf(path, "of ") || "result"}`;
  return { lines: readLines({ text: sentText(sent), numberedBy }), label, path };
}

const fileOf = (path?: string, lead = "") => (path ? lead + path.split(/[/\\]/).slice(-2).join("/") : "");

/** A file that would pass for the one at `path`, such as another package's src/index.ts, is named in full. */
export function labelBeside({ label, path: own }: Source, path?: string): string {
  const isNamesake = own && path && !own.endsWith(path) && !path.endsWith(own) && fileOf(own) === fileOf(path);
  return isNamesake ? label.replace(fileOf(own), () => own) : label;
}

function writtenBy(call: ToolCall): Source | undefined {
  const { text, isPatch } = writtenText(call) ?? {};
  if (text === undefined) return undefined;
  if (isPatch) {
    // Only the added lines count: removed ones are no longer in the file.
    const lines = text.split("\n").map((raw) => ({ raw, content: raw.startsWith("+") ? raw.slice(1) : NO_LINE }));
    return { lines, label: `the lines added by ${call.name}` };
  }
  const { path } = originOfCall(call);
  return { lines: readLines({ text }), label: `the new text of the ${call.name}${fileOf(path, " of ")}`, path };
}

function commandLabel(commandLine: string, path = ""): string {
  return excerpt(
    commandLine
      .replace(/^cd \S+ && /, "")
      .replace(path, () => fileOf(path))
      .replace(/(?<![\\&|;])\n+/g, "; "),
    LABEL_CHARS,
  );
}

const copies = new WeakMap<Source, Map<string | number, number>>();

/** How many of the source's lines have this text, or this number. */
export function copiesIn(source: Source, sought: string | number): number {
  let counts = copies.get(source);
  if (!counts) {
    counts = new Map();
    for (const { content, number = -1 } of source.lines) {
      for (const key of [content, number]) counts.set(key, (counts.get(key) ?? 0) + 1);
    }
    copies.set(source, counts);
  }
  return counts.get(sought) ?? 0;
}
