import { memoize } from "es-toolkit";
import { isFullPath } from "../../shared/folders.ts";
import { type Item, identityOf } from "../prompt/item.ts";
import type { Prompt } from "../prompt/prompt.ts";
import { CONVENTIONS, isKnownAs } from "../reading/conventions.ts";

const STATED = CONVENTIONS.flatMap(({ environment = [] }) => environment);
const MENTIONED = CONVENTIONS.flatMap(({ workingDirectory = [] }) => workingDirectory);

/** Every turn repeats its head and its opening, which are long. */
const foundBy = memoize((_pattern: RegExp) => new WeakMap<object, string>());

/** A match shares memory with the text that it was cut from, and a record outlives the request. */
const copyOf = (match?: string) => (match ? structuredClone(match.trim()) : "");

function directoryIn(item: Item, pattern: RegExp): string {
  const found = foundBy(pattern);
  const directory = found.get(identityOf(item)) ?? copyOf(pattern.exec(item.text)?.[1]);
  found.set(identityOf(item), directory);
  return directory;
}

function firstIn(items: readonly Item[], patterns: RegExp[]): string | undefined {
  for (const item of items) {
    const directory = patterns.map((pattern) => directoryIn(item, pattern)).find(isFullPath);
    if (directory) return directory;
  }
  return undefined;
}

const from = (wanted: Item["role"], items: readonly Item[]) => items.filter(({ role }) => role === wanted);

/** What the client says after a reply. A user's message may be a result, so only one that opens with a tag counts. */
const restated = (items: readonly Item[], patterns = STATED) =>
  firstIn(
    items.filter(({ role, text }) => role === "system" || (role === "user" && text.startsWith("<"))),
    patterns,
  );

/** Some models get it at the end of the result that a compaction kept, after whatever the tool printed. */
function appendedToResult(items: readonly Item[]): string | undefined {
  for (const { role, turn, text } of from("tool", items)) {
    for (const { environmentInResult: opening } of CONVENTIONS) {
      const at = opening ? text.lastIndexOf(opening) : -1;
      if (at >= 0) return firstIn([{ role, turn, text: text.slice(at) }], STATED);
    }
  }
  return undefined;
}

/** The client's own words come before the user's, and a summary's never count: the directory picks mode and filters. */
export function directoryOf({ head, items }: Prompt, agent: string): string | undefined {
  const first = [...head.system, ...items.filter(({ turn }) => turn === 0)];
  const opening = first.filter(({ role, text }) => role === "system" || !isKnownAs("summaryOpening", text));
  const compacted = opening.length < first.length;
  // An instruction file may mention another directory, and some agents put those first.
  const own = CONVENTIONS.flatMap(({ id, environment }) => (id === agent && environment) || []);
  return (
    restated(opening, own) ??
    firstIn(from("system", opening), MENTIONED) ??
    restated(compacted ? items : opening) ??
    (compacted ? appendedToResult(items) : undefined) ??
    firstIn(opening, MENTIONED) ??
    restated(items) ??
    firstIn(from("system", items), MENTIONED)
  );
}
