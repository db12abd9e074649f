import { parseEnv } from "node:util";
import { appendLines, type Format, type KeyPath, removeLines, splice } from "./format.ts";

/** The range of a variable's value. Its last assignment is the one that counts. */
function valueRange(text: string, [name]: KeyPath): [start: number, end: number] | undefined {
  const assignment = new RegExp(
    `^[ \\t]*(?:export[ \\t]+)?${name}[ \\t]*=[ \\t]*("[^"]*"|'[^']*'|(?:[^#\\r\\n]*[^\\s#])?)`,
    "dgm",
  );
  return [...text.matchAll(assignment)].at(-1)?.indices?.[1];
}

export const dotenv: Format = {
  parse: (text) => parseEnv(text),
  set(text, path, value) {
    const range = valueRange(text, path);
    if (!range) return appendLines(text, [`${path[0]}=${value}`]);
    // The user's quotes stay, since the value that a disconnect puts back may need them.
    const quote = /^["']/.exec(text.slice(...range))?.[0] ?? "";
    return splice(text, ...range, quote + value + quote);
  },
  remove(text, path) {
    const range = valueRange(text, path);
    return range ? removeLines(text, ...range) : text;
  },
};
