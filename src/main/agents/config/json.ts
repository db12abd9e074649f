import jsonc, { type Node, type ParseError } from "jsonc-parser";
import { jsonFault } from "../../../shared/json-faults.ts";
import { type Format, type KeyPath, lineStart, newlineOf, splice } from "./format.ts";

const OPTIONS = { allowTrailingComma: true, allowEmptyContent: true };

const endOf = (node: Node) => node.offset + node.length;
const indentAt = (text: string, offset: number) => /^[ \t]*/.exec(text.slice(lineStart(text, offset)))?.[0] ?? "";
const blankStart = (text: string, offset: number) => text.slice(0, offset).trimEnd().length;

function nodeAt(text: string, path: KeyPath): Node | undefined {
  const root = jsonc.parseTree(text, [], OPTIONS);
  return root && jsonc.findNodeAtLocation(root, [...path]);
}

function commaAfter(text: string, node: Node): number | undefined {
  const scanner = jsonc.createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  const offset = scanner.getTokenOffset();
  return text[offset] === "," ? offset : undefined;
}

// The library's own edits reformat the neighbouring lines and can take their comments with them.
function append(text: string, container: Node, key: string | number, value: unknown): string {
  const last = container.children?.at(-1);
  const close = endOf(container) - 1;
  const at = blankStart(text, close);
  const label = typeof key === "string" ? `${JSON.stringify(key)}: ` : "";
  const newline = newlineOf(text);
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const outer = indentAt(text, container.offset);
  const multiline = text.slice(container.offset, close).includes("\n");
  const lineBreak =
    newline + (last && last.offset > text.indexOf("\n", container.offset) ? indentAt(text, last.offset) : outer + unit);
  const block = lineBreak + label + JSON.stringify(value, null, unit).replaceAll("\n", lineBreak);
  if (!last) return splice(text, at, at, multiline ? block : block + newline + outer);

  const entry = multiline ? block : ` ${label}${JSON.stringify(value)}`;
  if (commaAfter(text, last) !== undefined) return splice(text, at, at, `${entry},`);
  return splice(splice(text, at, at, entry), endOf(last), endOf(last), ",");
}

function set(text: string, path: KeyPath, value: unknown): string {
  const node = nodeAt(text, path);
  if (node) return splice(text, node.offset, endOf(node), JSON.stringify(value));
  const key = path.at(-1);
  if (key === undefined) return text + `${JSON.stringify(value, null, 2)}\n`.replaceAll("\n", newlineOf(text));
  const parent = nodeAt(text, path.slice(0, -1));
  return parent ? append(text, parent, key, value) : set(text, path.slice(0, -1), { [key]: value });
}

function remove(text: string, path: KeyPath): string {
  const node = nodeAt(text, path);
  const entry = node?.parent?.type === "property" ? node.parent : node;
  const container = entry?.parent;
  if (!entry || !container?.children) return text;

  const ownComma = commaAfter(text, entry);
  const rest = ownComma === undefined ? text : splice(text, ownComma, ownComma + 1);
  const start = blankStart(text, entry.offset);
  const after = rest.slice(endOf(entry));
  if (start === container.offset + 1 && /^\s*[\]}]/.test(after)) return text.slice(0, start) + after.trimStart();
  // The line break before the entry may be what ends a comment.
  const keepsBreak = text.slice(start, entry.offset).includes("\n") && !/^[ \t]*\r?\n/.test(after);
  const without = text.slice(0, keepsBreak ? entry.offset : start) + after;
  const previous = container.children[container.children.indexOf(entry) - 1];
  const spareComma = ownComma === undefined && previous ? commaAfter(text, previous) : undefined;
  return spareComma === undefined ? without : splice(without, spareComma, spareComma + 1);
}

/** JSON with comments and trailing commas. */
export const json: Format = {
  parse(text) {
    const errors: ParseError[] = [];
    const data: unknown = jsonc.parse(text, errors, OPTIONS);
    const [first] = errors;
    if (!first) return data === undefined ? {} : data;
    const { cause, line } = jsonFault(text, first);
    throw new Error(`${cause} on line ${line}`);
  },
  set,
  remove,
};
