import { counted } from "../../../../prompt/notes.ts";
import { isLogFile, marksTruncation } from "../../../../reading/failures.ts";
import { readLines } from "../../../../reading/gutter.ts";
import type { Passage } from "../../../../reading/passage.ts";
import type { Rewrite } from "../../../step.ts";
import { backwards, type Cut, keepFailures, keepHeadings, keepUpTo, withGaps } from "./cut.ts";

const IMPORT = /^\s{0,4}(?:import|from \S+ import|use|using|require|#include|package)\b/;
const DECLARATION = /^(?:export|pub|func|fn|def|async|class|interface|type|struct|enum|impl|function|#{1,3})\s/;

/** Keeps the head, the imports, the end and an outline; for a log, its failures. Lines are shown whole or not at all. */
export function cutFileRead(passage: Passage, cut: Cut): Rewrite | undefined {
  const { text, path } = passage;
  const isLog = !path || isLogFile(path) || path.endsWith(".txt");
  // A patch within a chain of commands keeps all its lines.
  if (text.length <= cut.limit || /^@@ -\d/m.test(text)) return undefined;
  const lines = readLines(passage);
  const raws = lines.map(({ raw }) => raw);
  const contents = lines.map(({ content }) => content);
  const where = (test: (content: string) => boolean) => [...lines.keys()].filter((at) => test(contents[at] ?? ""));
  const kept = new Set(where(marksTruncation));
  if (isLog) keepFailures(kept, contents, cut.budget * 0.25);
  keepUpTo(kept, raws, raws.keys(), cut.budget * 0.6);
  keepUpTo(kept, raws, backwards(raws), cut.budget * 0.15);
  keepUpTo(
    kept,
    raws,
    where((content) => IMPORT.test(content)),
    cut.budget * 0.05,
  );
  // Each line of the outline brings a marker with it.
  keepUpTo(
    kept,
    raws,
    where((content) => DECLARATION.test(content)),
    cut.budget * 0.08,
  );
  if (isLog) keepHeadings(kept, contents);
  if (!raws.some((raw, at) => raw && kept.has(at))) return undefined;
  const markGap = (start: number, end: number) => {
    const first = lines[start]?.number;
    const size = counted(end - start, "line");
    return cut.mark(first === undefined ? size : `${size} (${first}-${first + end - start - 1})`);
  };
  return { text: withGaps(raws, kept, markGap).join("\n"), omits: true };
}
