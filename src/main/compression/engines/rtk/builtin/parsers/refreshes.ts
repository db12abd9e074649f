import type { Parser } from "../line.ts";

const REFRESH = "Refreshing run status every ";
const STATUS_LINE = /^(?: {2})?[✓*-] \S|^JOBS$|^Triggered via /;

/** `gh run watch` prints the whole run again and again. Labels all but the latest state, apart from failures. */
export const labelEarlierRefreshes: Parser = (lines) => {
  const first = lines.findIndex(({ body }) => body.startsWith(REFRESH));
  const last = lines.findLastIndex(({ body }) => body.startsWith(REFRESH));
  for (const line of lines.slice(first, last)) {
    if (line.body.startsWith(REFRESH) || STATUS_LINE.test(line.body)) line.noise = "earlier states of the run";
  }
  return lines;
};
