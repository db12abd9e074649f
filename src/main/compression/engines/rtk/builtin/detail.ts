import type { Finding } from "./line.ts";

/** Of each kind of noise, this many items stay when the command asked for detail. */
const MODEST = 60;

const OPTIONS = [
  // More output.
  /-[a-zA-Z]{0,3}v[a-zA-Z]{0,3}|-VV?|-X|-d{1,3}|-i|-s|-r[aAfEsxXpP]{1,6}/,
  /--[\w-]{0,20}(?:verbos|debug|info|log(?:-?[lL]evel|-cli|ger|Heap)|report|format|trace|stats|timing|duration|profile|capture|show)[\w-]{0,20}/,
  /--(?:progress[= ]plain|tb[= ]long|console|tap|details)/,
  // A list in place of a run.
  /--(?:list[\w-]{0,20}|collect-only|co)|-list|-N/,
  // Tests picked by name, mark or history.
  /-[ktgmefRL]|-run|-D(?:it\.)?test|--(?:f?grep|filter|tests|test-?(?:[nN]ame|[pP]ath|only)[\w-]{0,10}|example|exact|only[\w-]{0,20}|lf|last-failed)/,
];
const REQUESTS = [
  new RegExp(`(?<!python[\\d.]{0,5})[ ="'](?:${OPTIONS.map(({ source }) => source).join("|")})(?![\\w-])`),
  /\b(?:V|\w{0,20}(?:VERBOSE|DEBUG|BACKTRACE|LOG|LOG_?LEVEL|loglevel))=/,
  /\w::\w|\btest_\w{1,100}\.py\b|[._](?:test|spec)\.\w|\.bats\b/,
  /\b(?:tests?|specs?|__tests__|e2e)\/[\w/-]{1,200}\.(?:[cm]?[jt]sx?|py|rb|php|exs)\b/,
  /\b(?:cargo (?:\+\S{1,40} )?(?:test|t|nextest run)|unittest|manage\.py test|vitest run|jest|(?:bun|playwright) test)(?: -\S{0,40}){0,8} [A-Za-z_]/,
];

/** Whether a command line asks for more than its tool's usual output, or for particular tests. */
export const asksForDetail = (commandLine: string): boolean => REQUESTS.some((request) => request.test(commandLine));

/** The findings of each kind that has few items. A heading is no item. */
export function modestAmong(findings: Finding[]): Finding[] {
  const isModest = (kind: Finding[]) =>
    new Set(kind.filter(({ isHeading }) => !isHeading).map(({ lines }) => lines[0])).size <= MODEST;
  return [...Map.groupBy(findings, ({ what }) => what).values()].filter(isModest).flat();
}
