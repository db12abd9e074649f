import stripAnsi from "strip-ansi";
import { type SentItem, sentText } from "../prompt/item.ts";
import { isMarker } from "../prompt/notes.ts";
import { type Line, readLines } from "../reading/gutter.ts";
import type { Passage } from "../reading/passage.ts";
import { isJson, JSON_STRING } from "./engines/lite/json.ts";
import { copiesIn, type Source, sourceAt } from "./engines/lite/sources.ts";
import { REDRAWS } from "./engines/lite/terminal.ts";
import { protectedSpans } from "./protected.ts";
import type { Rewrite, StepContext } from "./step.ts";

/** An identifier, a constant, a hash, or a name within a path or URL. Regrouping keeps each of them whole. */
const NAME = /(?<!\w)_*[A-Za-z]\w*/g;
const TECHNICAL = /[_\d]|.[A-Z]/;
const JSON_VALUE = new RegExp(`${JSON_STRING.source}|[-\\d][\\d.eE+-]*|true|false|null`, "g");

/** The reason is stored, so it names the kind of item and never quotes the conversation. */
export function findLoss(
  before: Passage,
  after: Rewrite,
  context: Pick<StepContext, "earlier" | "catalog">,
): string | undefined {
  if (isByUsersFilter(after, context)) return undefined;
  if (!after.text.isWellFormed() && before.text.isWellFormed()) return "half of a character";
  const referred = (after.refersTo ?? []).map((index) => context.earlier[index]);
  if (!referred.every((sent) => sent !== undefined)) return "the text that a reference points to";
  if (before.kind === "prose") return lossInProse(before.text, after.text, referred);
  if (after.omits && !after.text.includes("[pith: ")) return "content, with no marker in its place";
  const visible = (after.refersTo ?? []).flatMap((index) => sourceAt(context.earlier, index) ?? []);
  if (before.kind === "file") return lossInFile(before, after, visible);
  const plain = after.rules?.includes("escapes") ? stripAnsi : String;
  const [text, short] = [plain(before.text), plain(after.text)];
  if (before.kind === "diff" && lostLines(text, short, visible).some((line) => /^[+-]/.test(line))) {
    return "a changed line of a diff";
  }
  return after.omits || after.removed?.includes(REDRAWS) ? undefined : lossInOutput(text, short, visible);
}

/** Users' filters run only once trusted, and may then drop what they like. */
export function isByUsersFilter({ rules }: Pick<Rewrite, "rules">, { catalog }: Pick<StepContext, "catalog">): boolean {
  const ran = (id: string) => rules?.some((rule) => rule === id || rule.startsWith(`${id}:`));
  return catalog.filters.some(({ id, key = id, source }) => source !== "builtin" && ran(key));
}

function lossInProse(before: string, after: string, referred: SentItem[]): string | undefined {
  const visible = [after, ...referred.map((sent) => `${sentText(sent)}\n${sent.item.text}`)].join("\n");
  let from = 0;
  for (const { start, end, kind } of protectedSpans(before)) {
    const item = before.slice(start, end);
    // Items keep their order, so searching on from the last one takes linear time.
    const next = visible.indexOf(item, from);
    const found = next < 0 ? visible.indexOf(item) : next;
    if (found < 0) return `a protected item (${kind})`;
    from = found + item.length;
  }
  return undefined;
}

const isVisibleIn = (referred: Source[], line: string) => referred.some((source) => copiesIn(source, line) > 0);

function lostLines(before: string, after: string, referred: Source[]): string[] {
  const kept = new Set(after.split("\n"));
  return before.split("\n").filter((line) => !kept.has(line) && !isVisibleIn(referred, line));
}

/** How many lines a marker says that it stands for. */
function linesBehind(note: string): number {
  const [, count, first, last] = /^\[pith: (?:(\d+) lines?\b|lines (\d+)-(\d+))/.exec(note) ?? [];
  return first ? Number(last) - Number(first) + 1 : Number(count ?? 0);
}

/** Every line of the file is shown in its place, or is counted by the marker that stands there. */
function lossInFile(before: Passage, after: Rewrite, referred: Source[]): string | undefined {
  const lines = readLines(before);
  const shows = (raw: string, line?: Line) =>
    raw === line?.raw || raw === line?.content || (line?.number !== undefined && raw === line.raw.trimStart());
  let at = 0;
  for (const raw of after.text.split("\n")) {
    if (shows(raw, lines[at])) {
      at++;
      continue;
    }
    if (!isMarker(raw)) return "a line of a file";
    const hidden = lines.slice(at, at + linesBehind(raw));
    if (!after.omits && !hidden.every(({ content }) => isVisibleIn(referred, content))) return "a line of a file";
    at += linesBehind(raw);
  }
  return at === lines.length ? undefined : "a line of a file";
}

function lossInOutput(before: string, after: string, referred: Source[]): string | undefined {
  if (!referred.length && isJson(before)) {
    const values = new Set(after.match(JSON_VALUE));
    return before.match(JSON_VALUE)?.every((value) => values.has(value)) === false ? "a JSON value" : undefined;
  }
  const lost = lostLines(before, after, referred).join("\n");
  if (!lost) return undefined;
  const names = new Set(after.match(NAME));
  for (const { 0: name, index } of lost.matchAll(NAME)) {
    if (names.has(name)) continue;
    if (TECHNICAL.test(name)) return "an identifier";
    if (/[/\\]|\.\w/.test(lost.slice(Math.max(index - 1, 0), index + name.length + 2))) return "part of a path or URL";
  }
  return undefined;
}
