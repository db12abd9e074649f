import { type Item, identityOf } from "../../prompt/item.ts";
import { EDITED_FILE, EDITING_SCRIPT, isEditingTool } from "../../reading/calls.ts";
import { isKnownAs } from "../../reading/conventions.ts";
import { reportsFailure } from "../../reading/failures.ts";
import { readLines } from "../../reading/gutter.ts";
import type { Passage, PassageKind } from "../../reading/passage.ts";
import { namedResultIn, readItem } from "../../reading/read-item.ts";
import type { Subject } from "../exemptions.ts";
import { fileNamesIn, wordsOf } from "./names.ts";

/** What decides how long an item is worth keeping. It depends on no later item, so it is worked out once. */
export interface Facts {
  kind: PassageKind;
  /** The files that a call, a message or the call behind a result names. */
  files: string[];
  /** A call that changes files. */
  edits: boolean;
  /** A result that holds the user's words or standing instructions. */
  instructs: boolean;
  /** A short text file. If the user names one, it is likely to hold the task. */
  document?: boolean;
  /** Another agent's findings, which cost far more to get again than a file does. */
  report?: boolean;
  failed: boolean;
  /** The call only reads or searches. */
  repeatable?: boolean;
  commandLine?: string;
  path?: string;
  /** The commands and paths behind a result. */
  subjects?: Subject[];
}

const ISSUE_VIEW = /\b(?:gh|glab|jira) issue view\b|(?:get|read|view)_?(?:jira)?_?(?:issue|ticket)$|issue_read$/i;
const DOCUMENT_FILE = /\.(?:mdx?|txt|rst|adoc)$/;
/** Past this size a text is reference material or a log, not a task. */
const MAX_TASK_CHARS = 20_000;
const JUDGED_END_LINES = 5;

const known = new WeakMap<object, Facts>();

export function factsOf(items: readonly Item[], index: number): Facts | undefined {
  const item = items[index];
  if (!item) return undefined;
  const facts =
    known.get(identityOf(item)) ?? (item.role === "call" ? factsOfCall(item) : factsOfText(items, index, item));
  known.set(identityOf(item), facts);
  return facts;
}

function factsOfCall(item: Item): Facts {
  const words = wordsOf(item);
  const edits = isEditingTool(item.call?.name ?? "") || EDITING_SCRIPT.test(words);
  // The text that an edit writes names many files that it does not touch.
  const targets = edits ? words.match(EDITED_FILE)?.join("\n") : undefined;
  return { kind: "prose", files: fileNamesIn(targets ?? words), edits, instructs: false, failed: false };
}

function factsOfText(items: readonly Item[], index: number, { role, text, call }: Item): Facts {
  const passages = passagesOf(items, index);
  const result = passages.find(({ kind }) => kind === "file") ?? passages.find(({ kind }) => kind !== "prose");
  if (!result) {
    // Agents without tool calls write their commands in prose.
    const edits = role === "assistant" && text.includes("```") && EDITING_SCRIPT.test(text);
    return { kind: "prose", files: role === "tool" ? [] : fileNamesIn(text), edits, instructs: false, failed: false };
  }
  const { kind, path, commandLine } = result;
  const files = fileNamesIn(passages.map((passage) => passage.commandLine ?? passage.path ?? "").join("\n"));
  const readsOnly = (fits: (file: string) => boolean) => kind === "file" && files.length > 0 && files.every(fits);
  const fitsTask = text.length <= MAX_TASK_CHARS;
  const instructs =
    isKnownAs("instructingTool", call?.name ?? namedResultIn(text)[1] ?? "") ||
    isKnownAs("intervention", text) ||
    readsOnly((file) => isKnownAs("instructionFile", file)) ||
    (fitsTask && ISSUE_VIEW.test(commandLine ?? call?.name ?? ""));
  return {
    kind,
    files,
    edits: false,
    instructs,
    document: fitsTask && readsOnly((file) => DOCUMENT_FILE.test(file)),
    report: isKnownAs("reportingTool", call?.name ?? ""),
    repeatable: passages.every(({ repeatable }) => repeatable),
    failed: passages.some(hasFailed),
    commandLine,
    path,
    subjects: passages.map(({ commandLine, commands, path }) => ({ commandLine, commands, path })),
  };
}

export const isMissed = (facts: Facts | undefined, missedFiles: readonly string[]): boolean =>
  facts?.kind === "file" && facts.files.some((file) => missedFiles.includes(file));

const passagesOf = (items: readonly Item[], index: number): Passage[] =>
  readItem(items, index).filter((part) => typeof part !== "string");

/** A pipe hides the exit status, and some clients report none, so the end of the output is read too. */
const hasFailed = ({ kind, failed, text }: Passage) =>
  Boolean(failed) || (kind === "shell" && text.slice(-2000).split("\n").slice(-JUDGED_END_LINES).some(reportsFailure));

const MIN_TELLING_CHARS = 12;
const SUPERSEDED_SHARE = 0.9;
const coverage = new WeakMap<object, WeakMap<object, boolean>>();

const tellingLines = ({ text }: Item) =>
  readLines({ text: text.replaceAll("\\n", "\n"), numberedBy: "client" }).flatMap(({ content }) =>
    content.trim().length < MIN_TELLING_CHARS ? [] : [content],
  );

/** Whether a later read shows nearly every line of an earlier one. The few others have been edited since. */
export function covers(later: Item, earlier: Item): boolean {
  if (later.text.length < earlier.text.length * SUPERSEDED_SHARE * SUPERSEDED_SHARE) return false;
  const verdicts = coverage.get(identityOf(earlier)) ?? new WeakMap<object, boolean>();
  coverage.set(identityOf(earlier), verdicts);
  const verdict = verdicts.get(identityOf(later)) ?? shareShown(later, earlier) >= SUPERSEDED_SHARE;
  verdicts.set(identityOf(later), verdict);
  return verdict;
}

/** The share of one read's lines that another shows too. */
export function shareShown(by: Item, read: Item): number {
  const shown = new Set(tellingLines(by));
  const lines = tellingLines(read);
  return lines.length ? lines.filter((line) => shown.has(line)).length / lines.length : 1;
}
