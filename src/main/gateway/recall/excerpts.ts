export interface Selection {
  startLine?: number;
  endLine?: number;
  search?: string;
}

const CONTEXT_LINES = 2;

/** The whole text, a range of its lines, or the lines in that range that hold a phrase. Lines count from 1. */
export function selectLines(text: string, { startLine, endLine, search }: Selection): string {
  if (!startLine && !endLine && !search) return text;
  const all = text.split("\n");
  const first = (startLine ?? 1) - 1;
  const lines = all.slice(first, endLine);
  if (!lines.length) throw new Error(`That range is empty: the original has ${all.length} lines.`);
  if (!search) return lines.join("\n");

  const phrase = search.toLowerCase();
  const hits = lines.map((line) => line.toLowerCase().includes(phrase));
  const isShown = (at: number) => hits.slice(Math.max(at - CONTEXT_LINES, 0), at + CONTEXT_LINES + 1).includes(true);
  const shown = lines.flatMap((line, at) => {
    if (!isShown(at)) return [];
    const numbered = `${first + at + 1}${hits[at] ? ":" : "-"}${line}`;
    return at > 0 && !isShown(at - 1) ? ["--", numbered] : [numbered];
  });
  return shown.join("\n").replace(/^--\n/, "") || `None of the ${lines.length} lines holds that text.`;
}
