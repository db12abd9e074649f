import { isMap, isNode, isScalar, isSeq, parse, parseDocument } from "yaml";
import { appendLines, type Format, insertBelow, type KeyPath, lineStart, removeLines, splice } from "./format.ts";

function rangeOf(text: string, node: unknown): [start: number, end: number] {
  const [start = 0, end = 0] = (isNode(node) && node.range) || [];
  // A block's range takes in its last line break.
  return [start, Math.max(start, text.slice(0, end).trimEnd().length)];
}

function pairAt(text: string, [key]: KeyPath) {
  const { contents } = parseDocument(text);
  return isMap(contents) ? contents.items.find((pair) => isScalar(pair.key) && pair.key.value === key) : undefined;
}

/** Only for top-level keys and the items of their lists. Values are written in the JSON subset of YAML. */
export const yaml: Format = {
  parse(text) {
    try {
      return parse(text, { logLevel: "error" }) ?? {};
    } catch (error) {
      // The message goes on to quote the file, which may hold keys.
      throw new Error((error as Error).message.split(":\n")[0]);
    }
  },

  set(text, path, value) {
    const pair = pairAt(text, path);
    const written = JSON.stringify(value);
    if (!pair) return appendLines(text, [`${path[0]}: ${written}`]);
    const [start, end] = rangeOf(text, pair.value);
    if (path.length === 1 || !isSeq(pair.value))
      return splice(text, start, end, text[start - 1] === ":" ? ` ${written}` : written);
    if (!pair.value.flow) return insertBelow(text, end, [`${text.slice(lineStart(text, start), start)}- ${written}`]);
    const last = pair.value.items.at(-1);
    const at = last ? rangeOf(text, last)[1] : start + 1;
    return splice(text, at, at, last ? `, ${written}` : written);
  },

  remove(text, path) {
    const pair = pairAt(text, path);
    if (!pair) return text;
    const [, index] = path;
    if (typeof index !== "number" || !isSeq(pair.value)) {
      return removeLines(text, rangeOf(text, pair.key)[0], rangeOf(text, pair.value)[1]);
    }
    const { items, flow } = pair.value;
    const [start, end] = rangeOf(text, items[index]);
    if (!flow) return removeLines(text, start, end);
    if (index > 0) return splice(text, rangeOf(text, items[index - 1])[1], end);
    return splice(text, start, items[1] ? rangeOf(text, items[1])[0] : end);
  },
};
