import { findNodeAtLocation, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { parse as parseToml, TomlError } from "smol-toml";
import { type AST, getStaticTOMLValue, parseTOML } from "toml-eslint-parser";
import type { FilterFormat } from "../../shared/api/filters.ts";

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

export function parseFilterText(text: string, format: FilterFormat): ParsedFile {
  // A multi-line sample must mean the same whichever line endings the file was saved with.
  const unix = text.replaceAll("\r\n", "\n");
  return format === "rtk-toml-v1" ? readToml(unix) : readJson(unix);
}

function readToml(text: string): ParsedFile {
  let lines: Map<string, number> | undefined;
  const lineOf = (path: KeyPath) => {
    lines ??= tomlLines(text);
    return nearest(path, (keys) => lines?.get(keys.join("\0")));
  };
  try {
    return { value: parseToml(text, { integersAsBigInt: true }), lineOf };
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw new FileSyntaxError(error.message.split("\n", 1).join(""), error.line);
  }
}

function tomlLines(text: string): Map<string, number> {
  const lines = new Map<string, number>();
  function visit(node: AST.TOMLTable | AST.TOMLKeyValue | AST.TOMLContentNode, parent: KeyPath): void {
    let path = parent;
    if (node.type === "TOMLTable") path = node.resolvedKey;
    if (node.type === "TOMLKeyValue") path = [...parent, ...getStaticTOMLValue(node.key)];
    if (!lines.has(path.join("\0"))) lines.set(path.join("\0"), node.loc.start.line);
    if (node.type === "TOMLKeyValue") visit(node.value, path);
    else if (node.type === "TOMLArray") for (const [at, item] of node.elements.entries()) visit(item, [...path, at]);
    else if (node.type !== "TOMLValue") for (const entry of node.body) visit(entry, path);
  }
  for (const node of parseTOML(text, { tomlVersion: "1.1" }).body[0].body) visit(node, []);
  return lines;
}

function readJson(text: string): ParsedFile {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { disallowComments: true });
  const lineAt = (offset: number) => text.slice(0, offset).split("\n").length;
  const [error] = errors;
  if (error || !tree) {
    const cause = error ? printParseErrorCode(error.error).replace(/\B[A-Z]/g, " $&") : "the file is empty";
    throw new FileSyntaxError(`Invalid JSON: ${cause.toLowerCase()}`, lineAt(error?.offset ?? 0));
  }
  const offsetOf = (keys: KeyPath) => findNodeAtLocation(tree, keys as (string | number)[])?.offset;
  return { value: JSON.parse(text), lineOf: (path) => lineAt(nearest(path, offsetOf) ?? tree.offset) };
}

function nearest(path: KeyPath, find: (keys: KeyPath) => number | undefined): number | undefined {
  return path.length ? (find(path) ?? nearest(path.slice(0, -1), find)) : undefined;
}
