// The inverse of each lossless step. It reads a result as an agent would: from what was sent, and nothing else.
import { stripVTControlCharacters } from "node:util";
import { readItem } from "../../src/main/reading/read-item.ts";

const GUTTER = /^( *)(\d+)(\t|→|: | ?\| )/;
const REFERENCE =
  /^\[pith: (?:lines (\d+)-(\d+)|(\d+) lines) here, the same as (?:(between the surrounding lines )|lines (\d+)-\d+ )?in (.*?)(?:, (\d+) calls? back| above)\]$/;
const withoutGutter = (line) => line.replace(GUTTER, "");
const times = (count, line) => Array(Number(count)).fill(line);

function only(places, what) {
  if (places.length !== 1) throw new Error(`${what} names ${places.length} places`);
  return places[0];
}

/** The texts that a label and a count of calls name. */
function named(earlier, item, label, back) {
  const ids = [...new Set([...earlier.map((sent) => sent.item), item].flatMap(({ call }) => call?.id ?? []))];
  const id = item.call && ids[ids.indexOf(item.call.id) - back];
  const own = earlier.filter((sent) => (id ? sent.item.call?.id === id : sent.item.turn === item.turn - back));
  if (!/^the (?:new text|lines added)/.test(label)) return own.map((sent) => (sent.form ?? sent.item).text);
  const { input } = own[0].item.call;
  const args = typeof input === "string" && input.startsWith("{") ? JSON.parse(input) : input;
  if (label.includes("apply_patch")) return [(args.patchText ?? args.input ?? args).replace(/^\+/gm, "")];
  return [args.content ?? args.file_text ?? args.new_string ?? args.newString ?? args.newText ?? args.new_str];
}

function followReferences(lines, earlier, item) {
  return lines.flatMap((line, at) => {
    const [, first, last, count = last - first + 1, between, from = first, label, back = 0] =
      REFERENCE.exec(line) ?? [];
    if (!label) return line;
    const source = named(earlier, item, label, Number(back)).flatMap((text) => restoreGutter(text.split("\n")));
    const above = first ? withoutGutter(lines[at - 1]) : lines[at - 1];
    const isNumbered = !between || /^(?:the (?:Read|read|Edit)|`.*\b(?:nl|cat -n) )/.test(label);
    const precedes = (theirs) => (isNumbered ? withoutGutter(theirs) : theirs) === above;
    const starts = source.flatMap((theirs, place) => {
      if (between) return precedes(theirs) ? place + 1 : [];
      return GUTTER.exec(theirs)?.[2] === from ? place : [];
    });
    const start = only(starts, line);
    const found = source.slice(start, start + Number(count)).map(isNumbered ? withoutGutter : String);
    if (!first) return found;
    const [, padding, number, sign] = GUTTER.exec(lines[at - 1]);
    const width = padding || number.startsWith("0") ? padding.length + number.length : 0;
    return found.map((text, step) => `${Number(first) + step}`.padStart(width, padding ? " " : "0") + sign + text);
  });
}

/** Numbers each line from the last one that has a number. A reference has its own. */
function restoreGutter(lines) {
  const start = lines.findIndex((line) => line.startsWith("[pith: only every 10th line"));
  if (start < 0) return lines;
  let [number, sign] = [];
  return lines.toSpliced(start, 1).map((line, at, all) => {
    const own = GUTTER.exec(line);
    const isAfterRead = !all.slice(at).some((later) => GUTTER.test(later));
    if (own) [number, sign] = [Number(own[2]), own[3]];
    return own || at < start || isAfterRead || line.startsWith("[pith: ") ? line : `${++number}${sign}${line}`;
  });
}

function expandRoot(lines) {
  const [, sign, root] = /^\[pith: (…[/\\]) stands for (.*)\]$/.exec(lines[0]) ?? [];
  return root ? lines.slice(1).map((line) => (line.startsWith(sign) ? root + line.slice(2) : line)) : lines;
}

function ungroupHits(lines) {
  const isUnder = (line = "") => /^(?:\d+[:-]|:|\[pith: the same \d+ lines as under)/.test(line);
  const bodies = new Map();
  let file;
  return lines.flatMap((line, at) => {
    if (
      /^(?:[A-Za-z]:)?[^\s:]*(?:[./\\][^\s:]*|file)$/.test(line) &&
      !(file && isUnder(line)) &&
      isUnder(lines[at + 1])
    ) {
      file = line;
      if (!lines[at + 1].startsWith("[pith: ")) bodies.set(file, []);
      return [];
    }
    if (line.startsWith("[pith: the same ")) return [...bodies.get(file)];
    if (line.startsWith("[pith: end of the lines from ")) {
      file = undefined;
      return [];
    }
    if (!isUnder(line) && !/^(?:|--|\[pith: .*)$/.test(line)) file = undefined;
    const whole = file && isUnder(line) ? file + (/^\d+([:-])/.exec(line)?.[1] ?? "") + line : line;
    if (file && (isUnder(line) || (line === "--" && isUnder(lines[at + 1])))) bodies.get(file).push(whole);
    return whole;
  });
}

function ungroupListing(lines) {
  let folder;
  return lines.flatMap((line, at) => {
    if (line.startsWith("  ") && folder) return folder + line.slice(2);
    folder = /[/\\]$/.test(line) && lines[at + 1]?.startsWith("  ") ? line : undefined;
    return folder ? [] : line;
  });
}

function restorePrefixes(lines) {
  let [prefix, isTimed, time] = [];
  return lines.flatMap((line, at) => {
    const note = /^\[pith: (?:the lines below had the prefix "(.*)"( and a time.*)?|end of that prefix)\]$/.exec(line);
    if (note) [, prefix, isTimed] = note;
    if (note) return [];
    if (!prefix || line.startsWith("[pith: the line above") || (!line && at === lines.length - 1)) return line;
    if (!isTimed) return prefix + line;
    if (line === "--") return line;
    const [, number = "", stamp = time, rest] = /^(\d+[:-](?=\D|\d\d:\d\d:\d\d ))?(?:(\d\d:\d\d:\d\d) )?(.*)$/s.exec(
      /^\d\d:\d\d:\d\d /.test(line) ? `0:${line}` : line,
    );
    time = stamp;
    return `${number === "0:" ? "" : number}${prefix}T${time}Z ${rest}`;
  });
}

const unfoldRuns = (lines) =>
  lines.flatMap((line, at) => {
    const [, copies, blanks] = /^\[pith: (?:the line above, (\d+) times in all|(\d+) blank lines)\]$/.exec(line) ?? [];
    return copies ? times(copies - 1, lines[at - 1]) : blanks ? times(blanks, "") : line;
  });

const STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/.source;
const ROWS = /\[\[pith: \d+ objects as rows of (.*?)(?:; each also has \{(.*)\})?\]\n/;

/** The values of the array that opens at `start`, as they are written, and where it ends. */
function elementsAt(text, start) {
  const elements = [];
  let [depth, from] = [0, start + 1];
  for (const { 0: token, index } of text.slice(start).matchAll(new RegExp(`${STRING}|[[\\]{},]`, "g"))) {
    if ("[{".includes(token)) depth++;
    else if ("]}".includes(token)) depth--;
    if (depth === 0 || (depth === 1 && token === ",")) elements.push(text.slice(from, start + index).trim());
    if (depth === 1 && token === ",") from = start + index + 1;
    if (depth === 0) return { elements, end: start + index + 1 };
  }
}

function restoreObjects(text) {
  const index = text.lastIndexOf("[[pith: ");
  const [header, keys, shared] = (index >= 0 && ROWS.exec(text.slice(index))) || [];
  if (!header) return text;
  const rest = `[${text.slice(index + header.length)}`;
  const { elements, end } = elementsAt(rest, 0);
  const names = elementsAt(`[${keys}]`, 0).elements;
  const objects = elements.map((row) => {
    const fields = elementsAt(row, 0).elements.map((value, at) => `${names[at]}:${value}`);
    return `{${[...fields, ...(shared ? [shared] : [])]}}`;
  });
  return restoreObjects(`${text.slice(0, index)}[${objects}]${rest.slice(end)}`);
}

const sortedKeys = (_, value) =>
  value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value;

function inKeyOrder(line) {
  try {
    return JSON.stringify(JSON.parse(line), sortedKeys);
  } catch {
    return line;
  }
}

/** What each note permits: it is done to the original and to the rebuilt text alike. */
const NAMED = {
  colour: (text) => stripVTControlCharacters(text).replace(/\^\[\[[\d;]*m/g, ""),
  "trailing spaces": (text) => text.replace(/ +(?=\r?$)/gm, ""),
  "JSON indentation": (text) =>
    text.replace(/^[{[] *\r?\n.*?^[}\]]/gms, (json) => json.replace(new RegExp(`(${STRING})|\\s+`, "g"), "$1")).trim(),
  "the rules and padding of tables": (text) =>
    text
      .replace(/^[-+|]{3,}\n/gm, "")
      .replace(/^\|(.*)\|$/gm, "$1")
      .replace(/ *\| */g, "|")
      .replace(/^ +| +$/gm, ""),
  "the relative spelling of paths": (text) => text.replace(/^[^\s:]*\/(?=[^\s:/]+[:-]\d+[:-])/gm, ""),
};

function comparePassage(original, shown, kind, earlier, item) {
  const [note = "", removed = ""] = /^\[pith: removed: (.*)\]\n/.exec(shown) ?? [];
  const names = removed.split(", ").filter(Boolean);
  let lines = followReferences(restoreGutter(shown.slice(note.length).split("\n")), earlier, item);
  if (kind !== "file" && kind !== "diff") lines = expandRoot(lines);
  const ownHeadings = (pattern) => pattern.test(original);
  if (/search|listing|other/.test(kind) && !ownHeadings(/^(?!.*-\d+-)[^\s:]*[./\\][^\s:]*\n(?:\d+[:-]|:)/m))
    lines = ungroupHits(lines);
  if (/search|listing/.test(kind) && !ownHeadings(/^ /m)) lines = ungroupListing(lines);
  let pair = [original, restoreObjects(unfoldRuns(restorePrefixes(lines)).join("\n"))];
  const both = (change) => {
    pair = pair.map(change);
  };
  if (shown.includes("shown when the second changes")) {
    both((text) => text.replace(/\ufeff?(\d{4}-\d\d-\d\dT[\d:]{8})(?:\.\d{7})?Z ?/g, "$1Z "));
  }
  if (shown.includes("only every 10th line")) both((text) => text.replace(/^ +(?=\d+[\t→])/gm, ""));
  for (const name of names) if (name in NAMED) both(NAMED[name]);
  if (shown.includes(" objects as rows of ")) both((text) => text.trim().split("\n").map(inKeyOrder).join("\n"));
  // What was drawn over is gone, so the rest must stand in the original, in order.
  if (names.includes("progress that was drawn over")) {
    let at = 0;
    for (const char of pair[1].replaceAll("\r", "")) at = at < 0 ? at : pair[0].indexOf(char, at) + 1 || -1;
    if (at >= 0) pair[0] = pair[1];
  }
  return { original: pair[0], rebuilt: pair[1] };
}

/** Each result that was shortened with nothing left out, as `{ index, original, rebuilt }`. The two must be equal. */
export function rebuildResults(sent) {
  const items = sent.map(({ item }) => item);
  return sent.flatMap(({ item, form }, index) => {
    if (!form || form.omits) return [];
    const parts = readItem(items, index);
    let rest = form.text;
    return parts.flatMap((part, at) => {
      const next = parts[at + 1];
      const end =
        typeof part === "string"
          ? part.length
          : next
            ? rest.indexOf(next, at + 2 < parts.length ? 0 : rest.length - next.length)
            : rest.length;
      const shown = rest.slice(0, end);
      rest = rest.slice(end);
      if (typeof part === "string") return { index, original: part, rebuilt: shown };
      return { index, ...comparePassage(part.text, shown, part.kind, sent.slice(0, index), item) };
    });
  });
}
