import { styleText } from "node:util";
import { Option } from "commander";
import type { Fault } from "../../shared/api/agents.ts";

export const EXIT = { failed: 1, usage: 2, notRunning: 3, notRunnable: 126, notFound: 127 } as const;

/** A failure with an exit code of its own. */
export class ExitError extends Error {
  readonly exitCode: number;

  constructor(exitCode: number, message: string) {
    super(message);
    this.exitCode = exitCode;
  }
}

export interface JsonFlag {
  json?: boolean;
}

export const jsonOption = (): Option => new Option("--json", "print JSON");

export function print({ json }: JsonFlag, data: unknown, lines: string[]): void {
  console.log(json ? JSON.stringify(data, null, 2) : lines.join("\n"));
}

/** A line of progress that the next one replaces. It shows only on a terminal. */
export function showStatus(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`);
}

/** Rows in columns. Those from `rightFrom` on are figures, and align to the right. */
export function table(rows: string[][], rightFrom = Number.POSITIVE_INFINITY): string[] {
  const widths = (rows[0] ?? []).map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)));
  const pad = (cell: string, column: number) => cell[column < rightFrom ? "padEnd" : "padStart"](widths[column] ?? 0);
  return rows.map((row) => row.map(pad).join("  ").trimEnd());
}

export const faultLines = (faults: Fault[]): string[] =>
  faults.flatMap(({ problem, remedy }) => [`  ${styleText("yellow", problem)}`, `  ${remedy}`]);

export const examples = (...lines: string[]): string => `\nExamples:\n${lines.map((line) => `  ${line}`).join("\n")}`;
