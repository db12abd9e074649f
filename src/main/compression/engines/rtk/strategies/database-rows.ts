import { counted } from "../../../../prompt/notes.ts";
import { reportsFailure } from "../../../../reading/failures.ts";
import type { Rewrite } from "../../../step.ts";
import { type Cut, withGaps } from "./cut.ts";
import { keepSample } from "./records.ts";

const BAR = /[|│┃]/g;
/** With spaces in it, a line is a row whose values are dashes. */
const RULE = /^[-=+|:─━═┌┐└┘├┤┬┴┼╭╮╰╯╞╡╪┏┓┡┩┳╇│]+$/;
const MIN_ROWS = 3;

const isRule = (line: string) => RULE.test(line.trim()) && /[-=─━═]{3}/.test(line) && /[+|┌┬┼┴├╭╰╞┏┡└]/.test(line);
const barsOf = (line: string) => line.match(BAR)?.length ?? 0;
const isPartOfTable = (line: string) => barsOf(line) > 0 || isRule(line);

/** One space is a cell's margin. Beyond it, a number's padding is on its left and a text's on its right. */
function unpad(cell: string): string {
  const value = cell.trim();
  return /^[-+]?[\d.,]+$/.test(value) ? value : cell.trimEnd().replace(/^ /, "");
}

function cellsOf(row: string, framed: boolean, padsLast = true): string[] {
  const cells = (framed ? row.trim().slice(1, -1) : row).split(BAR);
  const ownSpaces = padsLast ? "" : (/\S( +)$/.exec(row)?.[1] ?? "");
  return cells.map((cell, at) => unpad(cell) + (at === cells.length - 1 && cell.trim() ? ownSpaces : ""));
}

function limitRows(rows: string[], cells: string[][], cut: Cut): string[] {
  const kept = new Set([...rows.keys()].filter((at) => at === 0 || reportsFailure(rows[at] ?? "")));
  const fields = cells.map((row) => row.map((cell, column): [string, string] => [String(column), cell]));
  keepSample(kept, rows, fields, cut.budget);
  return withGaps(rows, kept, (start, end) => cut.mark(counted(end - start, "row")));
}

/** Tables as psql, mysql, sqlite and their kind draw them: a header, a rule and rows with the same bars. */
export function databaseRows(text: string, cut: Cut): Rewrite | undefined {
  if (!/[|│]/.test(text)) return undefined;
  const lines = text.split("\n");
  const pieces: string[] = [];
  let omits = false;
  let fenced = false;
  for (let at = 0; at < lines.length; at++) {
    const header = lines[at] ?? "";
    if (header.startsWith("```")) fenced = !fenced;
    const bars = !fenced && isRule(lines[at + 1] ?? "") && !isRule(header) ? barsOf(header) : 0;
    let end = at + 2;
    while (bars && barsOf(lines[end] ?? "") === bars && !isRule(lines[end] ?? "")) end++;
    // Rules between the rows tell which lines make one record, and a bar in a value would pass for a column's.
    const goesOn = bars > 0 && barsOf(lines[isRule(lines[end] ?? "") ? end + 1 : end] ?? "") > 0;
    // A Markdown table may be part of a file.
    if (goesOn || end - at - 2 < MIN_ROWS || lines[at + 1]?.trimStart().startsWith("|")) {
      pieces.push(header);
      while (goesOn && isPartOfTable(lines[at + 1] ?? "")) pieces.push(lines[++at] ?? "");
      continue;
    }
    const framed = /^\s*[|│┃]/.test(header);
    const names = cellsOf(header, framed).map((name) => name.trim());
    const body = lines.slice(at + 2, end);
    // psql does not pad its last column, so spaces at the end of that are the value's own.
    const padsLast = framed || body.every(({ length }) => length === body[0]?.length);
    const cells = [names, ...body.map((row) => cellsOf(row, framed, padsLast))];
    const rows = cells.map((row) => row.join("|"));
    const table = rows.join("\n");
    const shown = text.length > cut.limit && table.length > cut.room ? limitRows(rows, cells, cut).join("\n") : table;
    omits ||= shown !== table;
    if (framed && isRule(pieces.at(-1) ?? "")) pieces.pop();
    pieces.push(shown);
    // Without a rule between two tables, the second one's header would pass for a row.
    at = framed && isRule(lines[end] ?? "") && !isRule(lines[end + 1] ?? "") ? end : end - 1;
  }
  return { text: pieces.join("\n"), omits, removed: ["the rules and padding of tables"] };
}
