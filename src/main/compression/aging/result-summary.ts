import { difference, partition, uniq } from "es-toolkit";
import { counted, excerpt, omissionMarker } from "../../prompt/notes.ts";
import { isRun } from "../../reading/classify.ts";
import { holdsFailedRun, reportsFailure } from "../../reading/failures.ts";
import { readLines } from "../../reading/gutter.ts";
import type { Part, Passage } from "../../reading/passage.ts";
import { isReminder, statusLinesOf } from "../../reading/wrappers.ts";
import { withoutEscapes } from "../engines/lite/terminal.ts";
import type { StepContext } from "../step.ts";
import { fileNamesIn, namesIn, withLinesOpened } from "./names.ts";

export interface SummaryOptions extends Pick<StepContext, "recall"> {
  /** Names and reminders that the agent can see elsewhere. Those that the summary holds are added. */
  visible: Set<string>;
  /** How much of the result's size its list of names may take. */
  namesShare: number;
  /** The size of the form that it replaces, which it must stay under. */
  room?: number;
}

const DECLARATION =
  /^\s{0,4}(?:(?:export|default|pub(?:\(\w+\))?|public|static|async|abstract) ){0,4}(?:function|class|interface|type|struct|enum|trait|impl|def|fn|func(?: \([^)]{1,80}\))?) (\w+)|^(?:export )?const (\w+)|^#{1,3} (.{1,60})/;
const SCAFFOLDING = new Set(["cd", "echo", "printf", "pwd", "sleep", "true"]);
/** Without a run's own count, errors that its tests only logged would pass for its result, and a flaky run for clean. */
const TALLY = /\b[1-9]\d* (?:passed|passing|flaky|skipped|pending)\b|\b(?:no|0) tests\b/i;
/** A line of a patch, a string, or a field by that name. */
const FAILURE_IN_CODE = /^[-+](?!-- )|^[^"'`]{0,60}["'`].{0,60}(?:error|fail)|(?:^|:\d+:)(?:\t| {2})\s{0,40}error: /i;
const MAX_TALLIES = 2;
const MAX_ERROR_LINES = 6;
const LINE_CHARS = 200;
const MAX_OUTLINE_ENTRIES = 40;
const MIN_NAMES_CHARS = 200;
const MAX_NAMES_CHARS = 4000;
/** Names that are seen elsewhere are not listed, so the list must not pass for all that a search or a folder had. */
const NAMES_LABEL = "some names: ";
/** Git's header also names a file that was deleted, renamed or is binary. */
const CHANGED_FILE = /^(?:diff --git .{1,200} b\/|\+\+\+ (?!\/dev\/null)(?:b\/)?)([^\t\r]{1,200})/;

/** Says what an old result was, how it ended, what it named and how to get it back. It gives no verdict of its own. */
export function summariseResult(parts: readonly Part[], options: SummaryOptions): string {
  const passages = parts.filter((part) => typeof part !== "string");
  const frames = parts.filter((part) => typeof part === "string");
  const [first] = passages;
  if (!first) return frames.join("");
  // A reminder is the client's own text, and may carry a message from the user.
  const [allReminders, others] = partition(frames, isReminder);
  const reminders = allReminders.filter((reminder) => !options.visible.has(reminder));
  for (const reminder of reminders) options.visible.add(reminder);
  const status = others.flatMap(statusLinesOf);
  const whole = { ...first, repeatable: passages.every(({ repeatable }) => repeatable) };
  const heading = [...uniq(status), omissionMarker(describe(passages), whole, options)];
  const roomAfter = (lines: string[]) =>
    (options.room ?? Infinity) - (lines.join("\n") + reminders.join("")).length - NAMES_LABEL.length - 1;
  const gist = [...heading, ...passages.flatMap(gistOf)];
  const lines = roomAfter(gist) > 0 ? gist : heading;
  for (const name of namesIn(lines.join("\n")).keys()) options.visible.add(name);
  const text = withLinesOpened(passages.map((passage) => withoutEscapes(passage).text).join("\n"));
  const names = unseenNames(text, { ...options, room: roomAfter(lines) });
  return [...lines, ...(names.length ? [NAMES_LABEL + names.join(" ")] : [])].join("\n") + reminders.join("");
}

function describe(passages: Passage[]): string {
  const lines = passages.flatMap((passage) => readLines({ ...passage, text: passage.text.trimEnd() }));
  const [{ kind, path, commands }] = passages as [Passage];
  const named = fileNamesIn(commands[0]?.args.join(" ") ?? "");
  const isOneRead = kind === "file" && passages.length === 1 && (commands.length > 1 || named.length < 2);
  const [from, to] = [lines[0]?.number, lines.findLast(({ number }) => number !== undefined)?.number];
  const size = isOneRead && from !== undefined && to ? `lines ${from}-${to}` : counted(lines.length, "line");
  const file = isOneRead ? path?.split(/[/\\]/).at(-1) : undefined;
  const programs = uniq(commands.map(({ program }) => program).filter((program) => !SCAFFOLDING.has(program)));
  const source = file ? ` of ${excerpt(file, 80)}` : programs.length ? ` from ${excerpt(programs.join(", "), 40)}` : "";
  return `old result, ${size}${source},`;
}

function gistOf(passage: Passage): string[] {
  const { kind, failed } = passage;
  if (kind === "file" && !failed) return [...outlineOf(passage), ...failuresBeside(passage)];
  if ((kind === "search" || kind === "listing") && !failed) return failuresBeside(passage);
  const lines = withoutEscapes(passage)
    .text.split("\n")
    .filter((line) => line.trim());
  if (kind === "diff") {
    const files = lines.flatMap((line) => CHANGED_FILE.exec(line)?.[1] ?? []);
    return [...listed("changed", files), ...failuresBeside(passage)];
  }
  // A report or a web page that speaks of errors has not met one.
  const isWriting = kind === "other" && !failed && lines.some((line) => line.startsWith("## "));
  const failures = isWriting ? [] : uniq(lines.filter(reportsFailure));
  const half = MAX_ERROR_LINES / 2;
  const errors = failures.length > MAX_ERROR_LINES ? [...failures.slice(0, half), ...failures.slice(-half)] : failures;
  const more = failures.length - errors.length;
  const tallies = kind === "shell" ? lines.slice(0, -1).filter((line) => TALLY.test(line.slice(0, LINE_CHARS))) : [];
  const quoted = (label: string, line = "") => `${label}: ${excerpt(line, LINE_CHARS)}`;
  return [
    ...(kind === "other" && !errors.includes(lines[0] ?? "") ? [quoted("began", lines[0])] : []),
    ...errors.map((line) => excerpt(line, LINE_CHARS)),
    ...(more ? [`(and ${counted(more, "more such line")})`] : []),
    ...difference(tallies.slice(-MAX_TALLIES), errors).map((line) => excerpt(line, LINE_CHARS)),
    ...(errors.includes(lines.at(-1) ?? "") || lines.length < 2 ? [] : [quoted("ended", lines.at(-1))]),
  ];
}

/** A chain counts as its most guarded part, but a run in it may have failed, whatever the last exit code says. */
function failuresBeside({ text, commands }: Passage): string[] {
  if (!commands.some(isRun) || !holdsFailedRun(text)) return [];
  const failures = text.split("\n").filter((line) => holdsFailedRun(line) && !FAILURE_IN_CODE.test(line));
  return uniq(failures)
    .slice(-MAX_ERROR_LINES)
    .map((line) => excerpt(line, LINE_CHARS));
}

function outlineOf(passage: Passage): string[] {
  const hasHeadings = /\.mdx?$/.test(passage.path ?? "");
  const entries = readLines(passage).flatMap(({ content }) => {
    const [, declared, constant, heading] = DECLARATION.exec(content) ?? [];
    return (hasHeadings ? heading && excerpt(heading, 60) : (declared ?? constant)) || [];
  });
  return listed("outline", entries, hasHeadings ? "; " : " ");
}

function listed(label: string, entries: string[], separator = " "): string[] {
  const all = uniq(entries);
  const more = all.length > MAX_OUTLINE_ENTRIES ? ` (and ${all.length - MAX_OUTLINE_ENTRIES} more)` : "";
  return all.length ? [`${label}: ${all.slice(0, MAX_OUTLINE_ENTRIES).join(separator)}${more}`] : [];
}

/** The names that would otherwise vanish from the prompt, the most used first when there is no room for all. */
function unseenNames(text: string, { visible, namesShare, room: most = Infinity }: SummaryOptions): string[] {
  const unseen = [...namesIn(text)].filter(([name]) => !visible.has(name));
  let room = namesShare && Math.min(Math.max(text.length * namesShare, MIN_NAMES_CHARS), MAX_NAMES_CHARS, most);
  for (const [name] of unseen.toSorted((a, b) => b[1] - a[1])) {
    room -= name.length + 1;
    if (room < 0) break;
    visible.add(name);
  }
  return unseen.flatMap(([name]) => (visible.has(name) ? [name] : []));
}
