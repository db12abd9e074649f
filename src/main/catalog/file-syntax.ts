import { findNodeAtLocation, getNodeValue, type ParseError, parseTree } from "jsonc-parser";
import { jsonFault, lineAt } from "../../shared/json-faults.ts";
import { scanForLimits } from "../dialects/json-limits.ts";

export type KeyPath = readonly PropertyKey[];

export interface ParsedFile {
  value: unknown;
  /** The line of a key, or of the nearest one above it that the file has. */
  lineOf(path: KeyPath): number | undefined;
}

/** The message never quotes the file: diagnostics are shown without the token. */
export class FileSyntaxError extends Error {
  readonly line?: number;

  constructor(message: string, line?: number) {
    super(message);
    this.line = line;
  }
}

/** As people write it by hand, with comments and trailing commas. */
export function readJson(text: string): ParsedFile {
  scanForLimits(text, "the file");
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true });
  const [error] = errors;
  if (error || !tree) {
    const { cause, line } = error ? jsonFault(text, error) : { cause: "the file is empty", line: 1 };
    throw new FileSyntaxError(`Invalid JSON: ${cause}`, line);
  }
  const offsetOf = (keys: KeyPath) => findNodeAtLocation(tree, keys as (string | number)[])?.offset;
  return { value: getNodeValue(tree), lineOf: (path) => lineAt(text, nearest(path, offsetOf) ?? tree.offset) };
}

export function nearest(path: KeyPath, find: (keys: KeyPath) => number | undefined): number | undefined {
  return path.length ? (find(path) ?? nearest(path.slice(0, -1), find)) : undefined;
}
