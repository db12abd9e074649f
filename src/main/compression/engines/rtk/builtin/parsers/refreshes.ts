import type { Finder, Line } from "../line.ts";

const REFRESH = "Refreshing run status every ";
const RUN = /^[✓X*-] .{0,300} · (\d+)$/;
const JOB = /\(ID \d+\)$/;
const STATUS_LINE = /^(?: {2})?[✓*-] \S|^Triggered via /;

const jobsOf = (lines: Line[]) => new Set(lines.flatMap(({ body }) => JOB.exec(body) ?? []));

/** `gh run watch` prints the whole run again and again. Finds what the next state of a run updates or repeats. */
export const findEarlierRefreshes: Finder = (lines) => {
  const states: { run?: string; lines: Line[] }[] = [];
  for (const line of lines) {
    if (line.body.startsWith(REFRESH)) states.push({ lines: [] });
    const state = states.at(-1);
    if (!state || !line.body) continue;
    state.run ??= RUN.exec(line.body)?.[1];
    state.lines.push(line);
  }
  return states.flatMap((state, at) => {
    const jobs = jobsOf(state.lines);
    // The output may end, or be cut, in the middle of a state, which then updates nothing.
    const next = states.slice(at + 1, at + 3).find(({ lines }) => jobs.isSubsetOf(jobsOf(lines)));
    if (!state.run || state.run !== next?.run) return [];
    const repeated = new Set(next.lines.map(({ body }) => body));
    const outdated = state.lines.filter(({ body }) => STATUS_LINE.test(body) || repeated.has(body));
    return outdated.map((line) => ({ what: "earlier states of the run", lines: [line] }));
  });
};
