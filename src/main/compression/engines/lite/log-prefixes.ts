import { marker } from "../../markers.ts";
import { reportsFailure } from "../../reading/failures.ts";

/** GitHub Actions stamps every line, after the job and step when `gh` prints it, and after grep's line number. */
const CI_LINE = /^(\d+[:-](?=\D))?((?:[^\t]{1,200}\t){2})?\ufeff?(\d{4}-\d\d-\d\d)T(\d\d:\d\d:\d\d)\.\d{7}Z ?/;
const LABELS = [
  /[\w.-]{1,60} {1,30}\| /, // docker compose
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

function withoutPrefix(run: LogLine[], { prefix, time: isCi }: LogLine): string {
  const whole = run.map(({ raw }) => raw).join("\n");
  if (run.length < MIN_LINES || (!isCi && reportsFailure(prefix))) return whole;
  let shown: string | undefined;
  const lines = run.map(({ lineNumber = "", time = shown, rest }) => {
    const stamp = time === shown ? "" : `${time} `;
    shown = time;
    return lineNumber + stamp + rest;
  });
  const note = marker(
    `the next ${run.length} lines had the prefix "${prefix}"${isCi ? " and a time, shown when the second changes" : ""}`,
  );
  const short = `${note}\n${lines.join("\n")}`;
  return short.length + note.length / 2 < whole.length ? short : whole;
}

/** Names once the prefix that a run of log lines shares. */
export function liftLogPrefixes(text: string): string {
  const lines = text.split("\n").map(readLogLine);
  const pieces: string[] = [];
  for (let start = 0, end = 1; start < lines.length; start = end++) {
    const first = lines[start];
    if (!first?.prefix) {
      pieces.push(first?.raw ?? "");
      continue;
    }
    while (lines[end]?.prefix === first.prefix) end++;
    pieces.push(withoutPrefix(lines.slice(start, end), first));
  }
  return pieces.join("\n");
}
