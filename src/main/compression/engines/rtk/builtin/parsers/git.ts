import { isMatchable, type Line, lineOf, type Parser } from "../line.ts";

const COMMIT = /^commit [0-9a-f]{7,64}(?: |$)/;
const HEADER = /^(?:Merge|Author|Date): +(?=\S)/;
const STAT_ROW = /^( \S(?:.*\S)?) +\| +(\d+ ?[+-]*|Bin .*)$/;
const STAT_TOTAL = /^ \d+ files? changed/;

/** Puts a commit's header on one line, and closes up the blank lines around its message. */
export const compactCommits: Parser = (lines) => {
  const compact: Line[] = [];
  let part: "header" | "message" | undefined;
  for (const [at, line] of lines.entries()) {
    const { text } = line;
    const next = lines[at + 1]?.text ?? "";
    if (COMMIT.test(text)) part = "header";
    else if (part === "header" && HEADER.test(text)) {
      const field = text.replace(HEADER, text.startsWith("Merge") ? "merge of " : "");
      const header = compact.pop()?.text;
      compact.push({ ...line, text: `${header} | ${field}` });
      continue;
    } else if (part && !text && (part === "header" ? next.startsWith("    ") : COMMIT.test(next))) {
      part = "message";
      continue;
    } else part = part && text.startsWith("    ") ? "message" : undefined;
    compact.push(line);
  }
  return compact;
};

/** Takes the padding out of the rows above a "files changed" total. */
export const unpadDiffstat: Parser = (lines) => {
  let inStat = false;
  const unpad = (line: Line) => {
    const row = inStat && isMatchable(line.text) ? STAT_ROW.exec(line.text) : null;
    inStat = row !== null || STAT_TOTAL.test(line.text);
    return row ? lineOf(`${row[1]} | ${row[2]}`) : line;
  };
  return lines.toReversed().map(unpad).reverse();
};
