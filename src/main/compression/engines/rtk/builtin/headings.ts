import { depthOf, isBlank, isContent, isMatchable, keep, type Line } from "./line.ts";

/** Opens a section, which runs to `until` or to the next heading that captures the same name. */
export interface Heading {
  line: RegExp;
  until?: RegExp;
}

/** Content keeps every line that it is indented under. */
function keepIndentedUnder(lines: Line[]): void {
  const open: Line[] = [];
  /** How many of `open`, from the outermost, are known to stay. */
  let settled = 0;
  for (const [at, line] of lines.entries()) {
    if (isBlank(line)) continue;
    // What a test prints breaks into the tree at any depth, and belongs to the suites that are open.
    if (isContent(line) && lines[at - 1] === open.at(-1)) keep(open.slice(settled, -1));
    open.length = open.findLastIndex((outer) => depthOf(outer) < depthOf(line)) + 1;
    if (isContent(line)) keep(open.slice(settled));
    settled = isContent(line) ? open.length : Math.min(settled, open.length);
    open.push(line);
  }
}

/** A section with content keeps its heading, and its end, without which later lines would seem to be part of it. */
function keepSections(lines: Line[], { line: opens, until }: Heading): void {
  const open = new Set<string | undefined>();
  const waiting = new Map<string | undefined, Line>();
  for (const line of lines) {
    const body = isMatchable(line.body) ? line.body : "\0";
    const start = opens.exec(body);
    if (start) {
      open.add(start[1]);
      waiting.set(start[1], line);
    }
    if (isContent(line)) {
      keep(waiting.values());
      waiting.clear();
    }
    const end = start ? undefined : until?.exec(body);
    if (end && open.delete(end[1]) && !waiting.delete(end[1])) keep([line]);
  }
}

/** Takes the label off each heading that has content under it. */
export function keepHeadings(lines: Line[], headings: Heading[]): void {
  // Tasks that run side by side mix their lines. A log line can pass for a task's, so the whole is read as well.
  const tasks = Map.groupBy(lines, ({ task }) => task);
  for (const stream of tasks.size > 1 ? [...tasks.values(), lines] : [lines]) {
    keepIndentedUnder(stream);
    for (const heading of headings) keepSections(stream, heading);
  }
}
