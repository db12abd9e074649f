import { excerpt, isMarker } from "../../markers.ts";
import { argumentsOf, originOfCall } from "../../reading/calls.ts";
import { type Line, readLines } from "../../reading/gutter.ts";
import { type Segment, type SentSegment, sentText, type ToolCall } from "../../segment.ts";

/** Text that the agent can see, and that a reference may therefore point to. */
export interface Source {
  lines: Line[];
  /** What a marker calls it. */
  label: string;
  path?: string;
}

export interface Place {
  source: Source;
  line: number;
}

const MIN_KEY_CHARS = 12;
const PLACES_PER_LINE = 6;
const MAX_INDEXED_LINES = 200_000;
const LABEL_CHARS = 60;
/** Equal to no line of any text. */
const NO_LINE = "\n";

/** Short lines, such as a closing brace, are everywhere and identify nothing. */
export const isDistinctive = ({ content }: Line): boolean =>
  content.trim().length >= MIN_KEY_CHARS && !isMarker(content);

/** Where each distinctive line stands: its first place and its latest few. */
export class LineIndex {
  readonly #places = new Map<string, Place[]>();

  add(source: Source, line: number): void {
    const added = source.lines[line];
    if (!added || !isDistinctive(added)) return;
    const places = this.#places.get(added.content);
    if (!places) this.#places.set(added.content, [{ source, line }]);
    else if (places.push({ source, line }) > PLACES_PER_LINE) places.splice(1, 1);
  }

  find({ content }: Line): readonly Place[] {
    return this.#places.get(content) ?? [];
  }
}

const sourceCache = new WeakMap<SentSegment, Source | undefined>();

/** A result as it was sent, or the text that a call wrote to a file. */
export function sourceOf(sent: SentSegment): Source | undefined {
  if (!sourceCache.has(sent)) sourceCache.set(sent, readSource(sent));
  return sourceCache.get(sent);
}

function readSource(sent: SentSegment): Source | undefined {
  const { role, call, text } = sent.segment;
  if (!call) {
    const isOutput = role === "user" && text.startsWith("<returncode>");
    return isOutput ? { lines: readLines(sentText(sent), "file"), label: "the output" } : undefined;
  }
  if (role === "call" && call.name === "apply_patch") return patchSource(call);
  const written = role === "call" ? writtenBy(call) : undefined;
  if (role === "call" && typeof written !== "string") return undefined;
  const { kind, path, commandLine } = originOfCall(call);
  const file = path?.split(/[/\\]/).slice(-2).join("/");
  const label = commandLine
    ? `\`${commandLabel(commandLine, path, file)}\``
    : `the ${call.name} ${file ? `of ${file}` : "result"}`;
  const lines = typeof written === "string" ? readLines(written, "other") : readLines(sentText(sent), kind);
  return { lines, label, path };
}

const WRITTEN_KEYS = ["content", "file_text", "new_string", "newString", "newText", "new_str"];

function writtenBy(call: ToolCall): unknown {
  const args = argumentsOf(call);
  return WRITTEN_KEYS.map((key) => args?.[key]).find((value) => typeof value === "string");
}

/** Only the added lines count: removed ones are no longer in the file. */
function patchSource(call: ToolCall): Source | undefined {
  const args = argumentsOf(call);
  const patch = args ? (args.patchText ?? args.input) : call.input;
  if (typeof patch !== "string") return undefined;
  const lines = patch.split("\n").map((raw) => ({ raw, content: raw.startsWith("+") ? raw.slice(1) : NO_LINE }));
  return { lines, label: "the lines added by apply_patch" };
}

function commandLabel(commandLine: string, path = "", file = ""): string {
  return excerpt(
    commandLine
      .replace(/^cd \S+ && /, "")
      .replace(path, () => file)
      .replace(/(?<![\\&|;])\n+/g, "; "),
    LABEL_CHARS,
  );
}

/** Everything that a conversation has shown so far. It grows with the conversation, so a turn pays for its own text. */
export class History {
  lines = new LineIndex();
  /** For each source, its index in the prompt and how many calls had been made by then. */
  readonly positions = new Map<Source, { index: number; call: number }>();
  readonly #entries: SentSegment[] = [];
  readonly #calls = new Map<string, number>();
  #indexedLines = 0;
  /** The list that was last taken in. A job only adds to its list, so that one needs no second check. */
  #checked?: readonly SentSegment[];

  static readonly #known = new WeakMap<Segment, History>();

  static of(earlier: readonly SentSegment[]): History {
    // The system prompt may be read anew for each request, so the first entry after it names the conversation.
    const key = earlier.find(({ segment }) => !segment.systemPrompt)?.segment;
    const known = (key && History.#known.get(key)) ?? new History();
    const history = known.#checked === earlier || known.#isStartOf(earlier) ? known : new History();
    history.#checked = earlier;
    if (key) History.#known.set(key, history);
    for (const sent of earlier.slice(history.#entries.length)) history.#add(sent);
    return history;
  }

  /** How many calls had been made when this segment's call was. An agent without tools makes one a turn. */
  callNumber({ call, turn }: Segment): number {
    return call ? (this.#calls.get(call.id) ?? this.#calls.size + 1) : turn;
  }

  #isStartOf(earlier: readonly SentSegment[]): boolean {
    return this.#entries.every(({ segment, form }, at) => {
      const now = earlier[at];
      if (segment.systemPrompt) return now?.segment.systemPrompt;
      return now?.segment === segment && now.form?.text === form?.text;
    });
  }

  #add(sent: SentSegment): void {
    const index = this.#entries.push(sent) - 1;
    const call = this.callNumber(sent.segment);
    if (sent.segment.call) this.#calls.set(sent.segment.call.id, call);
    const source = sourceOf(sent);
    if (!source || source.lines.length > MAX_INDEXED_LINES) return;
    this.#indexedLines += source.lines.length;
    if (this.#indexedLines > MAX_INDEXED_LINES) {
      this.lines = new LineIndex();
      this.positions.clear();
      this.#indexedLines = source.lines.length;
    }
    this.positions.set(source, { index, call });
    for (let line = 0; line < source.lines.length; line++) this.lines.add(source, line);
  }
}
