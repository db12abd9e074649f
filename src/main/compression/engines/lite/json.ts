import { parseJson } from "../../../dialects/json.ts";

export const JSON_PADDING = "JSON indentation";
export const JSON_STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/;
const STRING_OR_PADDING = new RegExp(`(${JSON_STRING.source})|\\s+`, "g");

export const isJson = (text: string): boolean =>
  /^\s*(?:\{\s*"|\[\s*[-"{[\dtfn])/.test(text) && parseJson(text) !== undefined;

/** Works on the text, since parsing would round big numbers and turn 1.10 into 1.1. */
export const minified = (json: string): string => json.replace(STRING_OR_PADDING, "$1");

/** Rewrites each JSON document that starts and ends at a line's edge, outside fenced code. */
export function mapJson(text: string, rewrite: (json: string) => string): string {
  if (isJson(text)) return rewrite(text.trim()) + (text.endsWith("\n") ? "\n" : "");
  if (!/^[{[]/m.test(text)) return text;
  const lines: string[] = [];
  let opening = -1;
  let fenced = false;
  for (const line of text.split("\n")) {
    lines.push(line);
    if (line.startsWith("```")) fenced = !fenced;
    if (fenced || !/^[{}[\]]/.test(line)) continue;
    if (/^[{[]/.test(line)) opening = lines.length - 1;
    if (opening < 0 || !/[}\]]$/.test(line.trimEnd())) continue;
    const block = lines.slice(opening).join("\n");
    if (isJson(block)) lines.splice(opening, lines.length, rewrite(block.trim()));
    opening = -1;
  }
  return lines.join("\n");
}
