import { median } from "es-toolkit";
import { type Finding, isContent, isMatchable, type Line } from "./line.ts";

/** Tests and packages are often named with these words, so they count only where a tool would put them. */
const STATUS =
  "retr(?:y|ies|ied|ying)|re-?runs?|attempts?|repeats?|skip(?:s|ped)?|todo|pending|ignored|disabled|x(?:fail|pass)(?:ed)?|slow|leak(?:y|ed)?";
const SIGNS = [
  new RegExp(`(?:[([#|] ?|\\b[1-9]\\d* )(?:${STATUS})(?![\\w/.-])`, "i"),
  new RegExp(`(?<![\\w/.=-])(?:${STATUS.toUpperCase()}|WARN(?:ING)?)(?![\\w/.=-])`),
  /\b(?:retry|rerun|attempt|try) [#x]?\d|\b(?:after|on) (?:a )?retry\b|\b(?:expected fail|known issue)/i,
  /(?<![\w/.@+-])(?:flaky|deprecated|deprecation|downgrad(?:e|ed|ing)|yanked)(?![\w/@=-]|\.\w| v?\d)/i,
  /\b(?:0|no) (?:tests?|specs?|examples?|assertions?)\b|\bTests run: 0\b/i,
];

export const isSignOfTrouble = (text: string): boolean => isMatchable(text) && SIGNS.some((sign) => sign.test(text));

const DURATION = /(?<![\w.])(?:(\d+) ?m(?:in)? ?)?(\d+(?:[.,]\d+)?) ?(ms|s|sec|m|min)(?![\w/])|duration_ms: ([\d.]+)/g;
const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, sec: 1000, m: 60_000, min: 60_000 };
/** An outlier takes this many times the median, and this much longer. */
const SLOW = { times: 5, byMs: 200 };
const FEW = { count: 20, share: 0.1 };

const VERDICT = /\b(?:PASS(?:ED)?|Passed|ok)\b|\b(FAIL(?:ED)?|Failed|ERROR|RERUN|Timeout)\b/g;
const COUNTERS = /^ *\d+\/\d+|\[[^\]]{0,12}[%s]\]|\[gw\d+\]|[\d.]+ ?(?:ms|s|sec)\b|\W/g;

/** Zero where none is given: some runners time only their slow tests. */
function millisecondsOf({ lines }: Finding): number {
  const [, minutes = 0, amount = "0", unit = "ms", plain] =
    lines.flatMap(({ body }) => [...body.matchAll(DURATION)]).at(-1) ?? [];
  return Number(minutes) * 60_000 + Number(plain ?? amount.replace(",", ".")) * (UNIT_MS[unit] ?? 1);
}

function slowAmong(peers: Finding[]): Finding[] {
  const times = peers.map(millisecondsOf);
  const usual = median(times);
  const limit = Math.max(usual * SLOW.times, usual + SLOW.byMs);
  const slow = peers.filter((_, at) => (times[at] ?? 0) >= limit);
  // So many are a class of their own, such as downloads among cache hits, with its own outliers.
  return slow.length > Math.max(FEW.count, peers.length * FEW.share) ? slowAmong(slow) : slow;
}

const testOf = ({ body }: Line) => body.replace(VERDICT, "").replace(COUNTERS, "");

const failed = ({ body }: Line) => isMatchable(body) && [...body.matchAll(VERDICT)].some(([, failure]) => failure);

/** The findings that a reader should see after all: marked ones, slow ones, and passes of a test that also failed. */
export function signsOfTrouble(findings: Finding[], lines: Line[]): Finding[] {
  const matched = findings.filter(({ pattern }) => pattern);
  const failures = new Set(lines.filter((line) => isContent(line) && failed(line)).map(testOf));
  failures.delete("");
  const isSign = (line: Line) => isSignOfTrouble(line.body) || (failures.size > 0 && failures.has(testOf(line)));
  const slow = [...Map.groupBy(matched, ({ pattern }) => pattern).values()].flatMap(slowAmong);
  return [...matched.filter((finding) => finding.lines.some(isSign)), ...slow];
}
