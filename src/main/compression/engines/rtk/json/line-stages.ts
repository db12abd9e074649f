/** The lines that a stage leaves, and how many it took out. */
export interface Thinned {
  lines: string[];
  dropped: number;
}

type LineTest = (line: string) => boolean;

export function keepLines(lines: string[], keeps: LineTest): Thinned {
  const kept = lines.filter(keeps);
  // The empty string after a final newline is not a line.
  const lostEnding = lines.at(-1) === "" && kept.at(-1) !== "" ? 1 : 0;
  return { lines: kept, dropped: lines.length - kept.length - lostEnding };
}

export function dropLaterCopies(lines: string[], collapses: LineTest): Thinned {
  const seen = new Set<string>();
  return keepLines(lines, (line) => {
    if (!collapses(line)) return true;
    const isFirst = !seen.has(line.trim());
    seen.add(line.trim());
    return isFirst;
  });
}

export function truncateLine(line: string, limit: number): string {
  if (line.length <= limit) return line;
  const points = [...line.slice(0, 2 * limit + 1)];
  if (points.length <= limit) return line;
  return limit <= 3 ? points.slice(0, limit).join("") : `${points.slice(0, limit - 3).join("")}...`;
}

export function countRepeats(lines: string[]): Thinned {
  const kept: string[] = [];
  let dropped = 0;
  let copies = 0;
  for (const [at, line] of lines.entries()) {
    if (line.trim() && lines[at + 1] === line) {
      copies++;
      continue;
    }
    kept.push(line);
    if (copies === 1) kept.push(line);
    if (copies > 1) {
      kept.push(`[line repeated ${copies}x]`, `[rtk:dropped ${copies} repeated lines]`);
      dropped += copies;
    }
    copies = 0;
  }
  return { lines: kept, dropped };
}

export function keepEnds(lines: string[], headLines: number, tailLines: number, preserves: LineTest): Thinned {
  const head = lines.slice(0, headLines);
  const rest = lines.slice(headLines);
  const tail = rest.slice(Math.max(0, rest.length - tailLines));
  const shown = new Set(head);
  const after = [...new Set([...rest.filter(preserves), ...tail])].filter((line) => !shown.has(line));
  const dropped = rest.length - after.length;
  return { lines: dropped ? [...head, `[rtk:truncated ${dropped} lines]`, ...after] : lines, dropped };
}
