import { partition, uniq } from "es-toolkit";
import { counted, excerpt, omissionMarker } from "../../prompt/notes.ts";
import { reportsFailure } from "../../reading/failures.ts";
import { readLines } from "../../reading/gutter.ts";
import type { Part, Passage } from "../../reading/passage.ts";
import { isReminder, statusLinesOf } from "../../reading/wrappers.ts";
import { withoutEscapes } from "../engines/lite/terminal.ts";
import type { StepContext } from "../step.ts";
import { namesIn, withLinesOpened } from "./names.ts";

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
const MAX_ERROR_LINES = 6;
const LINE_CHARS = 200;
const MAX_OUTLINE_ENTRIES = 40;
const MIN_NAMES_CHARS = 200;
const MAX_NAMES_CHARS = 4000;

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
    (options.room ?? Infinity) - (lines.join("\n") + reminders.join("")).length - "\nnames: ".length;
  const gist = [...heading, ...passages.flatMap(gistOf)];
  const lines = roomAfter(gist) > 0 ? gist : heading;
  for (const name of namesIn(lines.join("\n")).keys()) options.visible.add(name);
  const text = withLinesOpened(passages.map((passage) => withoutEscapes(passage).text).join("\n"));
  const names = unseenNames(text, { ...options, room: roomAfter(lines) });
  return [...lines, ...(names.length ? [`names: ${names.join(" ")}`] : [])].join("\n") + reminders.join("");
}

function describe(passages: Passage[]): string {
  const lines = passages.flatMap((passage) => readLines({ ...passage, text: passage.text.trimEnd() }));
  const [{ kind, path, commands }] = passages as [Passage];
  const isOneRead = kind === "file" && passages.length === 1;
  const [from, to] = [lines[0]?.number, lines.findLast(({ number }) => number !== undefined)?.number];
  const size = isOneRead && from !== undefined && to ? `lines ${from}-${to}` : counted(lines.length, "line");
  const file = isOneRead ? path?.split(/[/\\]/).at(-1) : undefined;
  const programs = uniq(commands.map(({ program }) => program).filter((program) => !SCAFFOLDING.has(program)));
  const source = file ? ` of ${excerpt(file, 80)}` : programs.length ? ` from ${excerpt(programs.join(", "), 40)}` : "";
  return `old result, ${size}${source},`;
}

function gistOf(passage: Passage): string[] {
  const { kind, failed } = passage;
  if (kind === "file" && !failed) return outlineOf(passage);
  const lines = withoutEscapes(passage)
    .text.split("\n")
    .filter((line) => line.trim());
  if (kind === "diff") {
    const files = uniq(lines.flatMap((line) => /^\+\+\+ (?:b\/)?(.{1,200})/.exec(line)?.[1] ?? []));
    return files.length ? [`changed: ${files.slice(0, MAX_OUTLINE_ENTRIES).join(" ")}`] : [];
  }
  if ((kind === "search" || kind === "listing") && !failed) return [];
  // A report or a web page that speaks of errors has not met one.
  const isWriting = kind === "other" && !failed && lines.some((line) => line.startsWith("## "));
  const failures = isWriting ? [] : uniq(lines.filter(reportsFailure));
  const half = MAX_ERROR_LINES / 2;
  const errors = failures.length > MAX_ERROR_LINES ? [...failures.slice(0, half), ...failures.slice(-half)] : failures;
  const more = failures.length - errors.length;
  const quoted = (label: string, line = "") => `${label}: ${excerpt(line, LINE_CHARS)}`;
  return [
    ...(kind === "other" && !errors.includes(lines[0] ?? "") ? [quoted("began", lines[0])] : []),
    ...errors.map((line) => excerpt(line, LINE_CHARS)),
    ...(more ? [`(and ${counted(more, "more such line")})`] : []),
    ...(errors.includes(lines.at(-1) ?? "") || lines.length < 2 ? [] : [quoted("ended", lines.at(-1))]),
  ];
}

function outlineOf(passage: Passage): string[] {
  const hasHeadings = /\.mdx?$/.test(passage.path ?? "");
  const entries = readLines(passage).flatMap(({ content }) => {
    const [, declared, constant, heading] = DECLARATION.exec(content) ?? [];
    return (hasHeadings ? heading && excerpt(heading, 60) : (declared ?? constant)) || [];
  });
  return entries.length
    ? [
        `outline: ${uniq(entries)
          .slice(0, MAX_OUTLINE_ENTRIES)
          .join(hasHeadings ? "; " : " ")}`,
      ]
    : [];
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
