export type ProtectedKind =
  | "fenced code"
  | "indented code"
  | "inline code"
  | "heading"
  | "table"
  | "JSON"
  | "maths"
  | "URL"
  | "tag"
  | "quoted string"
  | "path"
  | "version"
  | "constant"
  | "identifier"
  | "number";

export interface Span {
  start: number;
  end: number;
  kind: ProtectedKind;
}

// Every repetition stops at its own opening character or at a bound, so a failed match costs little.
const INLINE: [ProtectedKind, RegExp][] = [
  ["inline code", /``[^\n]{1,500}?``|`[^`\n]+`/],
  ["maths", /\$\$[^$]+\$\$|\$(?=\S)[^$\n]{1,300}(?<=\S)\$(?!\d)|\\\([^\n]{1,300}?\\\)|\\\[[\s\S]{1,600}?\\\]/],
  ["URL", /(?<![\w+.-])(?:[a-z][a-z+.-]{1,15}:\/\/|www\.|data:(?=\w+\/))[^\s<>"'`]*[^\s<>"'`.,;:!?)]/],
  ["tag", /<\/?[A-Za-z][^<>\n]{0,300}>|\[pith: [^[\]\n]*\]/],
  ["quoted string", /"[^"\n]+"|“[^“”\n]+”|«[^«»\n]+»|「[^「」\n]+」|(?<![\p{L}\d])'[^'\n]+'(?![\p{L}\d])/u],
];
const WORD = /[\w$@~./\\-][\w$@~./\\:=+#-]*(?:\(\))?/;
const JSON_START = /\{(?=\s{0,200}")|\[(?=\s{0,200}[{"])/;
const TOKEN = new RegExp(
  [...INLINE.map(([, pattern]) => pattern), JSON_START, WORD].map(({ source }) => `(${source})`).join("|"),
  "gu",
);

const WORD_KINDS: [ProtectedKind, RegExp][] = [
  ["path", /[/\\]/],
  ["version", /^v?\d+(?:\.\d+)+/],
  ["constant", /^[A-Z][A-Z\d_]+$/],
  ["identifier", /[_$@=]|[a-z][A-Z]|\w[.:]+\w|\(\)|^--?[a-z]|^\.\w|[A-Za-z]\d|^[A-Z]{2}/],
  ["number", /\d/],
];

/** The stretches of prose that no step may change, in order and not overlapping. */
export function protectedSpans(text: string): Span[] {
  const spans: Span[] = [];
  let from = 0;
  for (const block of blockSpans(text)) {
    addInlineSpans(text.slice(from, block.start), from, spans);
    spans.push(block);
    from = block.end;
  }
  addInlineSpans(text.slice(from), from, spans);
  return spans;
}

/** Whole lines. A fence that is never closed runs to the end. */
function blockSpans(text: string): Span[] {
  const spans: Span[] = [];
  let fence: { mark: string; span: Span } | undefined;
  let inJson = false;
  let start = 0;
  for (const line of text.split("\n")) {
    const end = start + line.length;
    const [, mark, info] = /^\s*(`{3,}|~{3,})([\s\S]*)/.exec(line) ?? [];
    if (fence) {
      fence.span.end = end;
      if (mark?.startsWith(fence.mark) && !info?.trim()) fence = undefined;
    } else if (mark && !info?.includes("`")) {
      fence = { mark, span: { start, end, kind: "fenced code" } };
      spans.push(fence.span);
    } else if (/^ {0,3}#{1,6}\s/.test(line)) spans.push({ start, end, kind: "heading" });
    else if (/^\s*\|/.test(line)) spans.push({ start, end, kind: "table" });
    else if (/^\s*(?:[{[]\s*$|"[^"]*"\s*:)/.test(line) || (inJson && /^\s*[\]}"\d-]/.test(line))) {
      spans.push({ start, end, kind: "JSON" });
    } else if (/^(?: {4}|\t)(?!\s*(?:[-*+]|\d+\.) )/.test(line) && line.trim()) {
      spans.push({ start, end, kind: "indented code" });
    }
    inJson = spans.at(-1)?.kind === "JSON" && spans.at(-1)?.end === end;
    start = end + 1;
  }
  return spans;
}

function addInlineSpans(text: string, offset: number, spans: Span[]): void {
  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) {
    const start = match.index;
    let end = TOKEN.lastIndex;
    let kind: ProtectedKind | undefined;
    if (match[INLINE.length + 2] !== undefined) {
      while (end > start && ".:-".includes(text.charAt(end - 1))) end--;
      const word = text.slice(start, end);
      if (!/^[A-Za-z]?[a-z]*$/.test(word)) kind = WORD_KINDS.find(([, pattern]) => pattern.test(word))?.[0];
    } else if (match[INLINE.length + 1] !== undefined) {
      kind = "JSON";
      end = TOKEN.lastIndex = jsonEnd(text, start);
    } else kind = INLINE.find((_, group) => match[group + 1] !== undefined)?.[0];
    if (kind) spans.push({ start: offset + start, end: offset + end, kind });
  }
}

/** After the bracket that closes the one at `start`, or the end of the paragraph. */
function jsonEnd(text: string, start: number): number {
  let depth = 0;
  let inString = false;
  for (let at = start; at < text.length; at++) {
    const char = text.charAt(at);
    if (text.startsWith("\n\n", at)) return at;
    if (char === "\\") at++;
    else if (char === '"') inString = !inString;
    else if (inString) continue;
    else if ("{[".includes(char)) depth++;
    else if ("}]".includes(char) && --depth === 0) return at + 1;
  }
  return text.length;
}
