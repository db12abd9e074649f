import type { Item } from "../../prompt/item.ts";
import { reportsFailure } from "../../reading/failures.ts";
import { readLines } from "../../reading/gutter.ts";
import type { Passage, PassageKind } from "../../reading/passage.ts";
import { readItem } from "../../reading/read-item.ts";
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
  commandLine?: string;
  path?: string;
  /** The commands and paths behind a result. */
  subjects?: Subject[];
}

const EDITING_TOOL = /edit|replace|patch|write/i;
const EDITING_SCRIPT = /apply_patch|\bsed -i|\bperl -\w*i|\.write(?:_text)?\(|writeFile|\bcat\b[^|\n]{0,80}>/;
const EDITED_FILE = /(?:\*\*\* (?:Update|Add) File: |"(?:file_?[pP]ath|path)": ?")[^\n"]{1,1024}/g;
const INSTRUCTING_TOOL = /skill|ask_?(?:user|followup)|question|attempt_completion|user_input|plan_?mode|todo|memory/i;
const INSTRUCTION_FILE = /^(?:AGENTS|CLAUDE|GEMINI|SKILL|CONTRIBUTING|CONVENTIONS|copilot-instructions)\.md$/;
const ISSUE_VIEW = /\b(?:gh|glab|jira) issue view\b|(?:get|read|view)_?(?:jira)?_?(?:issue|ticket)$|issue_read$/i;
const DOCUMENT_FILE = /\.(?:mdx?|txt|rst|adoc)$/;
/** Past this size a text is reference material or a log, not a task. */
const MAX_TASK_CHARS = 20_000;
const REPORTING_TOOL = /^(?:task|agent|wait_agent)$/i;
const USER_INTERVENED = /^The user (?:doesn't want|rejected|said)|^User (?:has|rejected)/;
const JUDGED_END_LINES = 5;

const known = new WeakMap<Item, Facts>();

export function factsOf(items: readonly Item[], index: number): Facts | undefined {
  const item = items[index];
  if (!item) return undefined;
  const facts = known.get(item) ?? (item.role === "call" ? factsOfCall(item) : factsOfText(items, index, item));
  known.set(item, facts);
  return facts;
}

function factsOfCall(item: Item): Facts {
  const words = wordsOf(item);
  const name = item.call?.name ?? "";
  const edits = (EDITING_TOOL.test(name) && !/stdin|todo/i.test(name)) || EDITING_SCRIPT.test(words);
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
  const readsOnly = (names: RegExp) => kind === "file" && files.length > 0 && files.every((file) => names.test(file));
  const fitsTask = text.length <= MAX_TASK_CHARS;
  // Cline names the tool at the head of the message.
  const tool = call?.name ?? /^\[(\w+)/.exec(text)?.[1] ?? "";
  const instructs =
    INSTRUCTING_TOOL.test(tool) ||
    USER_INTERVENED.test(text) ||
    readsOnly(INSTRUCTION_FILE) ||
    (fitsTask && ISSUE_VIEW.test(commandLine ?? call?.name ?? ""));
  const document = fitsTask && readsOnly(DOCUMENT_FILE);
  const report = REPORTING_TOOL.test(call?.name ?? "");
  return {
    kind,
    files,
    edits: false,
    instructs,
    document,
    report,
    failed: passages.some(hasFailed),
    commandLine,
    path,
    subjects: passages.map(({ commandLine, commands, path }) => ({ commandLine, commands, path })),
  };
}

export const passagesOf = (items: readonly Item[], index: number): Passage[] =>
  readItem(items, index).filter((part) => typeof part !== "string");

/** A pipe hides the exit status, and some clients report none, so the end of the output is read too. */
const hasFailed = ({ kind, failed, text }: Passage) =>
  Boolean(failed) || (kind === "shell" && text.slice(-2000).split("\n").slice(-JUDGED_END_LINES).some(reportsFailure));

const MIN_TELLING_CHARS = 12;
const SUPERSEDED_SHARE = 0.9;
const coverage = new WeakMap<Item, WeakMap<Item, boolean>>();

const tellingLines = ({ text }: Item) =>
  readLines({ text: text.replaceAll("\\n", "\n"), numberedBy: "client" }).flatMap(({ content }) =>
    content.trim().length < MIN_TELLING_CHARS ? [] : [content],
  );

/** Whether a later read shows nearly every line of an earlier one. The few others have been edited since. */
export function covers(later: Item, earlier: Item): boolean {
  if (later.text.length < earlier.text.length * SUPERSEDED_SHARE * SUPERSEDED_SHARE) return false;
  const verdicts = coverage.get(earlier) ?? new WeakMap<Item, boolean>();
  coverage.set(earlier, verdicts);
  if (!verdicts.has(later)) {
    const shown = new Set(tellingLines(later));
    const lines = tellingLines(earlier);
    verdicts.set(later, lines.filter((line) => shown.has(line)).length >= lines.length * SUPERSEDED_SHARE);
  }
  return verdicts.get(later) ?? false;
}
