import { parse as parseToml, TomlError } from "smol-toml";
import { type AST, getStaticTOMLValue, parseTOML } from "toml-eslint-parser";
import type { FilterFormat } from "../../shared/api/filters.ts";
import { FileSyntaxError, type KeyPath, nearest, type ParsedFile, readJson } from "./file-syntax.ts";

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
