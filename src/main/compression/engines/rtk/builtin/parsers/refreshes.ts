import type { Finder, Line } from "../line.ts";

const REFRESH = "Refreshing run status every ";
const RUN = /^[✓X*-] .{0,300} · (\d+)$/;
const STATUS_LINE = /^(?: {2})?[✓*-] \S|^Triggered via /;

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
    const next = states[at + 1];
    if (!state.run || state.run !== next?.run) return [];
    const repeated = new Set(next.lines.map(({ body }) => body));
    const outdated = state.lines.filter(({ body }) => STATUS_LINE.test(body) || repeated.has(body));
    return outdated.map((line) => ({ what: "earlier states of the run", lines: [line] }));
  });
};
