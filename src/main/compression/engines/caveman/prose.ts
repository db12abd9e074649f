import { HARNESS_OPENING, isKnownAs } from "../../../reading/conventions.ts";
import { protectedSpans } from "../../protected.ts";
import { type Masked, mask, type Range, rangesOf } from "./mask.ts";

const TAG = /<(\/?)([A-Za-z][\w:-]{0,60})(?: [^<>\n]{0,300})?>/g;

const LIST_ITEM = /^ {0,8}(?:[-*•]|\d{1,3}[.)]) /;
const PASTED_LINE = new RegExp(
  [
    /^(?:\s|[>#$%/*@<{}[+|!;=✓✗×●]|--)/, // indentation, a prompt, a comment, a quotation or a patch
    /[{}[(;\\]\s?$|\t|\S {3}| [-+:!=]?==? |=>|::|\w\(["'`]/, // syntax or columns
    /\d\d:\d\d:\d\d|^\d{4}-\d\d-\d\d|^\S{1,200}:\d+[:)]|^commit [\da-f]{7}/, // a time, a place in a file or a commit
    /^.{0,40}\b(?:ERROR|ERR|WARN|WARNING|INFO|DEBUG|TRACE|FATAL|FAIL|FAILED|PASS)\b/,
    /^(?:[\w.]{0,80}(?:[Ee]rror|Exception|[Ww]arning)|fatal|hint|help|panic|usage|remote|Ошибка)(?:\[\w+\])?:/,
    /^(?:(?:npm|yarn|pnpm|git|echo|printf|curl|sudo|def|class|import|return|raise|throw|SELECT|INSERT) |Traceback)/,
  ]
    .map(({ source }) => source)
    .join("|"),
);

/** The headings of a brief. What follows one is the writer's own prose. */
const LABELS = [
  "task|goal|objective|context|background|request|question|problem|issue|instructions|requirements|steps|one more thing",
  "tarea|tarefa|objetivo|contexto|pregunta|pergunta|problema|tâche|objectif|contexte|problème",
  "Aufgabe|Ziel|Kontext|Frage|compito|obiettivo|contesto|domanda|задача|цель|контекст|вопрос|tugas|tujuan|konteks",
  "任务|目标|背景|问题|タスク|目的|質問",
].join("|");
const LABEL = `(?:^|[\\n.!?。])[ *#-]{0,4}(?:(?:quick|your|my|next) )?(?:${LABELS})(?: \\S{1,3}| for you)? ?`;
/** Any other colon may introduce wording to use as it stands. */
export const ANNOUNCING_COLON = new RegExp(`[:：](?<!${LABEL}.)`, "iu");
const ANNOUNCING_LINE = new RegExp(`${ANNOUNCING_COLON.source} ?$`, "iu");

const LITERALS = new RegExp(
  [
    /:(?=\s{1,4}(?:```|~~~|[`"“«]|https?:))/u, // what this colon introduces has an end of its own
    /\b(?:e\.g|i\.e|p\. ?ej|z\. ?B)\..*/u,
    /„[^„“\n]+“|‘[^‘’\n]+’|『[^『』\n]+』|»[^«»\n]+«/u,
    /"[^"]{1,1000}"|“[^“”]{1,1000}”/u, // a quotation may run over lines
    /(?<=\p{L})\r?\n(?=\p{Ll})/u, // a wrapped line does not start a sentence
  ]
    .map(({ source }) => source)
    .join("|"),
  "gu",
);

/** Whole elements, such as `<system-reminder>…</system-reminder>`, and everything after an agent's own opening. */
function harnessRanges(text: string): Range[] {
  if (isKnownAs("harnessMark", text)) return [{ start: 0, end: text.length }];
  const ranges: Range[] = [];
  const open = new Map<string, number[]>();
  for (const { 0: tag, 1: closes, 2: name = "", index } of text.matchAll(TAG)) {
    const starts = open.get(name) ?? [];
    open.set(name, starts);
    const start = closes ? starts.pop() : void starts.push(index);
    if (start !== undefined) ranges.push({ start, end: index + tag.length });
  }
  const outside = mask(text, ranges);
  const opening = outside.text.search(HARNESS_OPENING);
  if (opening < 0) return ranges;
  return [...ranges, { start: outside.restore(outside.text.slice(0, opening)).length, end: text.length }];
}

/** A paragraph is pasted from its first line of code or log on, or as a whole when a colon announces it. */
function pastedRanges(text: string): Range[] {
  const ranges: Range[] = [];
  let pasting = false;
  let announced = false;
  for (const { 0: line, index: start } of text.matchAll(/^.*$/gm)) {
    if (!line) {
      // The pattern also finds an empty line between the two characters of a CRLF.
      if (text[start - 1] !== "\r") pasting = false;
      continue;
    }
    const item = LIST_ITEM.exec(line)?.[0] ?? "";
    pasting ||= (announced && !item) || PASTED_LINE.test(line.slice(item.length));
    announced = ANNOUNCING_LINE.test(line);
    if (pasting) ranges.push({ start, end: start + line.length });
    // An agent's element or a fence is often followed directly by the user's own words.
    if (/^(?:<\/[\w:-]+>|```)$/.test(line)) pasting = false;
  }
  return ranges;
}

/** A text with all but its writer's own sentences hidden, and `also` besides. */
export const maskAllButProse = (text: string, also: readonly Range[] = []): Masked =>
  mask(text, [
    ...protectedSpans(text),
    ...harnessRanges(text),
    ...pastedRanges(text),
    ...rangesOf(text, LITERALS),
    ...also,
  ]);
