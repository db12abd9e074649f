import { isMarker, marker } from "../../../prompt/notes.ts";
import { reportsFailure } from "../../../reading/failures.ts";
import type { Rewrite } from "../../step.ts";
import { isCount } from "./runs.ts";

/** GitHub Actions stamps every line, after the job and step when `gh` prints it, and after grep's line number. */
const CI_LINE = /^(\d+[:-](?=\D))?((?:[^\t]{1,200}\t){2})?\ufeff?(\d{4}-\d\d-\d\d)T(\d\d:\d\d:\d\d)\.\d{7}Z ?/;
const LABELS = [
  / {0,4}[\w.-]{1,60} {1,30}[|│–] /, // docker compose, foreman, hk
  /[@\w/.-]{1,80}[: ](?:build|test|lint|dev|check|typecheck|start)[\w:-]{0,30}: /, // turbo, pnpm -r
  /\[[A-Za-z@][^\]]{0,100}\] /, // kubectl --prefix, concurrently
];
const DATE = /\d{4}[-/]\d\d[-/]\d\d[T ](?=\d\d:\d\d)|[A-Z][a-z]{2} [ \d]\d (?=\d\d:\d\d:)/;
const SERVICE_PREFIX = new RegExp(
  `^(?!\\[pith: )(?:${LABELS.map(({ source }) => source).join("|")})?(?:${DATE.source})?`,
);
/** `gh` spells out the escapes in a log. */
export const SPELLED_COLOUR = /\^\[\[[\d;]{0,30}m/g;
const MIN_LINES = 3;

interface LogLine {
  raw: string;
  prefix: string;
  rest: string;
  lineNumber?: string;
  time?: string;
}

function readLogLine(raw: string): LogLine {
  const ci = CI_LINE.exec(raw);
  if (ci)
    return {
      raw,
      lineNumber: ci[1],
      prefix: `${ci[2] ?? ""}${ci[3]}`,
      time: ci[4],
      rest: raw.slice(ci[0].length).replace(SPELLED_COLOUR, ""),
    };
  const prefix = SERVICE_PREFIX.exec(raw)?.[0] ?? "";
  return { raw, prefix, rest: raw.slice(prefix.length) };
}

const OPENING = "the lines below had the prefix";
const END_NOTE = marker("end of that prefix");

function withoutPrefix(run: LogLine[], { prefix, time: isCi }: LogLine): string | undefined {
  if (run.length < MIN_LINES || (!isCi && reportsFailure(prefix))) return undefined;
  let shown: string | undefined;
  const lines = run.map(({ lineNumber = "", time, rest }) => {
    if (!time) return rest;
    const stamp = time === shown && !/^\d|^--$/.test(rest) ? "" : `${time} `;
    shown = time;
    return lineNumber + stamp + rest;
  });
  const times = isCi ? " and a time, shown when the second changes" : "";
  const note = marker(`${OPENING} "${prefix}"${times}`);
  const short = `${note}\n${lines.join("\n")}`;
  const size = run.reduce((chars, { raw }) => chars + raw.length + 1, 0);
  return short.length + note.length + END_NOTE.length < size ? short : undefined;
}

/** The lines of a CI step stand together, so it runs on past a gap: grep's separator, or lines that a filter left out. */
function carriesOn({ prefix, time }: LogLine, line?: LogLine, next?: LogLine): boolean {
  if (!prefix || !line) return false;
  const isGap = time !== undefined && (line.raw === "--" || isMarker(line.raw)) && next?.prefix === prefix;
  return line.prefix === prefix || isCount(line.raw) || isGap;
}

/** Names once the prefix that a run of log lines shares, and says where that ends. */
export function liftLogPrefixes(text: string): Rewrite {
  // The end of a prefix within another would seem to end both.
  if (text.includes(`[pith: ${OPENING}`)) return { text };
  const lines = text.split("\n").map(readLogLine);
  const pieces: string[] = [];
  let isOpen = false;
  for (let start = 0, end = 1; start < lines.length; start = end++) {
    const first = lines[start] as LogLine;
    while (carriesOn(first, lines[end], lines[end + 1])) end++;
    const run = lines.slice(start, end);
    const short = first.prefix ? withoutPrefix(run, first) : undefined;
    if (isOpen && !short && (first.raw || end < lines.length)) pieces.push(END_NOTE);
    pieces.push(short ?? run.map(({ raw }) => raw).join("\n"));
    isOpen = Boolean(short);
  }
  // A last line with nothing but the prefix would pass for the end of the text.
  if (isOpen && pieces.at(-1)?.endsWith("\n")) pieces.push(END_NOTE);
  const lifted = pieces.join("\n");
  const coloursIn = (all: string) => all.match(SPELLED_COLOUR)?.length;
  return { text: lifted, removed: coloursIn(lifted) === coloursIn(text) ? [] : ["colour"] };
}
