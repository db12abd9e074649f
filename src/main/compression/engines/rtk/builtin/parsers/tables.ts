import { marker } from "../../../../markers.ts";
import { isMatchable, type Line, lineOf, type Parser } from "../line.ts";

const HEADINGS = /^[A-Z][A-Z\d()/%_ -]*$/;
const COLUMN_GAP = / {2,}(?=\S)/g;
const LONG_ROW = /^([-bcdlps][-rwxsStT]{9}[@+.]?) +(\d+) +(\S+) +(\S+) +(\d[\d.,]*[A-Za-z]?) +(?=\S)/;
const FEWEST_ROWS = 10;

/** Under a row of capital headings, puts a tab between columns. Cutting by position keeps empty cells in place. */
export const tabulateColumns: Parser = (lines) => {
  let starts: number[] = [];
  return lines.map((line) => {
    const { text } = line;
    const gaps = isMatchable(text) && HEADINGS.test(text) ? [...text.matchAll(COLUMN_GAP)] : [];
    if (gaps.length > 1) starts = [0, ...gaps.map((gap) => gap.index + gap[0].length)];
    const fits = text.length > (starts[1] ?? Infinity) && starts.every((at) => !at || !text.slice(at - 2, at).trim());
    if (!fits) {
      starts = [];
      return line;
    }
    const cells = starts.map((at, column) => text.slice(at, starts[column + 1]).trimEnd());
    return { ...line, text: cells.join("\t").trimEnd() };
  });
};

/** Unpads the rows of `ls -l`, and names the owner and group once where all rows have the same. */
export const nameOwnerOnce: Parser = (lines) => {
  const rows = lines.map(({ text }) => (isMatchable(text) ? LONG_ROW.exec(text) : null));
  const owners = rows.flatMap((row) => (row ? `${row[3]} ${row[4]}` : []));
  const isShared = owners.length >= FEWEST_ROWS && owners.every((owner) => owner === owners[0]);
  const first = rows.findIndex(Boolean);
  return lines.flatMap((line, at): Line[] => {
    if (!rows[at]) return [line];
    const short = lineOf(line.text.replace(LONG_ROW, isShared ? "$1 $2 $5 " : "$1 $2 $3 $4 $5 "));
    return isShared && at === first ? [lineOf(marker(`owner and group of every row: ${owners[0]}`)), short] : [short];
  });
};
