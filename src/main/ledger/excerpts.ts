import { readLines } from "../reading/gutter.ts";
import { unpacked } from "../reading/wrappers.ts";

export interface Selection {
  startLine?: number;
  endLine?: number;
  search?: string;
}

const CONTEXT_LINES = 2;

/** The whole text, a range of its lines, or the lines in that range that hold a phrase. */
export function selectLines(text: string, { startLine, endLine, search }: Selection): string {
  if (!startLine && !endLine && !search) return text;
  const all = numbered(unpacked(text));
  const lines = all.filter(({ number }) => number >= (startLine ?? 1) && number <= (endLine ?? Infinity));
  if (!lines.length) {
    throw new Error(`That range is empty: the original has lines ${all[0]?.number}-${all.at(-1)?.number}.`);
  }
  if (!search) return lines.map(({ raw }) => raw).join("\n");

  const phrase = search.toLowerCase();
  const hits = lines.map(({ content }) => content.toLowerCase().includes(phrase));
  const isShown = (at: number) => hits.slice(Math.max(at - CONTEXT_LINES, 0), at + CONTEXT_LINES + 1).includes(true);
  const shown = lines.flatMap(({ content, number }, at) => {
    if (!isShown(at)) return [];
    const line = `${number}${hits[at] ? ":" : "-"}${content}`;
    return at > 0 && !isShown(at - 1) ? ["--", line] : [line];
  });
  return shown.join("\n").replace(/^--\n/, "") || `None of the ${lines.length} lines holds that text.`;
}

/** A file read counts by its own numbers, which are those that its summary names. Other text counts from 1. */
function numbered(text: string) {
  const lines = readLines({ text, numberedBy: "client" });
  const gutter = lines.flatMap(({ number, ...line }) => (number === undefined ? [] : [{ ...line, number }]));
  const first = gutter[0]?.number ?? 0;
  const isRead = gutter.length > lines.length / 2 && gutter.every(({ number }, at) => number === first + at);
  return isRead ? gutter : lines.map(({ raw }, at) => ({ raw, content: raw, number: at + 1 }));
}
