import { isMarker, marker } from "../../../prompt/notes.ts";
import type { Passage } from "../../../reading/passage.ts";
import type { Rewrite } from "../../step.ts";
import { holdsMarker, isCount } from "./runs.ts";

const PATH = String.raw`(?:[A-Za-z]:)?[^\s:"'<>|*?…]{1,400}`;
const NUMBERED_HIT = new RegExp(String.raw`^(?!\d+[-:])(${PATH}):\d+:`);
const PLAIN_HIT = new RegExp(String.raw`^(?!\d+[-:])(${PATH}):(?!//)`);
const LONE_PATH = new RegExp(String.raw`^(${PATH}):?\r?$`);
const UNDER_HEADING = /^(?:\d+[:-]|:)/;
const ROOT_SIGN = "…";
const MIN_ROOT_CHARS = 16;

export interface Hit {
  raw: string;
  /** The path that the line starts with. Undefined for a line that is neither a hit nor context. */
  path?: string;
  /** The same for all lines of one file. */
  file?: string;
}

const folderOf = (path: string) =>
  path.slice(0, Math.max(path.lastIndexOf("/", path.length - 2), path.lastIndexOf("\\")) + 1);

function pathOfHit(line: string): string | undefined {
  const numbered = NUMBERED_HIT.exec(line)?.[1];
  const path = numbered ?? PLAIN_HIT.exec(line)?.[1];
  // In `a.ts-12-key:3:`, the colon belongs to the text of a context line.
  if (!path || /\.[a-z]\w*-\d+-/.test(path)) return undefined;
  const isPath = numbered ? /[./\\]|file$/.test(path) : folderOf(path) && /\.\w{1,8}$/.test(path);
  return isPath ? path : undefined;
}

/** A client may write a hit's path relative to the project, and that of its context in full. */
function pathOfContext(line: string, file: string): string | undefined {
  const start = line.indexOf(`${file}-`);
  if (start < 0 || (start > 0 && !/^\/\S*\/$/.test(line.slice(0, start)))) return undefined;
  return /^-\d+-/.test(line.slice(start + file.length)) ? line.slice(0, start + file.length) : undefined;
}

/** A context line, `path-12-text`, cannot be parsed alone; it takes the file of the hit before or after it. */
export function readHits(text: string): Hit[] {
  const hits = text.split("\n").map((raw): Hit => {
    const path = pathOfHit(raw);
    return { raw, path, file: path };
  });
  for (const order of [hits, hits.toReversed()]) {
    let near: string | undefined;
    for (const hit of order) {
      if (near && !hit.path) hit.path = pathOfContext(hit.raw, near);
      if (hit.path) near = hit.file ??= near;
    }
  }
  return hits;
}

/** Writes the folder that saves most as a sign. `paths` gives the path that each line starts with, if any. */
function withRoot(lines: string[], paths: Map<number, string>): string {
  const savings = new Map<string, number>();
  for (const path of paths.values()) {
    for (let folder = folderOf(path); folder.length >= MIN_ROOT_CHARS; folder = folderOf(folder.slice(0, -1))) {
      savings.set(folder, (savings.get(folder) ?? -folder.length) + folder.length - 4);
    }
  }
  let [root, best] = ["", 80];
  for (const [folder, saving] of savings) if (saving > best) [root, best] = [folder, saving];
  if (!root || lines.some((line) => line.startsWith(ROOT_SIGN))) return lines.join("\n");
  const sign = ROOT_SIGN + root.slice(-1);
  const short = lines.map((line, at) => (paths.get(at)?.startsWith(root) ? sign + line.slice(root.length) : line));
  return `${marker(`${sign} stands for ${root}`)}\n${short.join("\n")}`;
}

/** Puts each file's hits under its name, as ripgrep does on a terminal. The text of a hit is never changed. */
export function groupHits(text: string): Rewrite {
  const hits = readHits(text);
  const lines: string[] = [];
  const paths = new Map<number, string>();
  const bodies = new Map<string, string>();
  let open: string | undefined;
  let respelled = false;
  for (let start = 0, end = 1; start < hits.length; start = end++) {
    const { raw = "", path, file } = hits[start] ?? {};
    while (file && (hits[end]?.file === file || (hits[end]?.raw === "--" && hits[end + 1]?.file === file))) end++;
    if (end - start === 1) {
      const next = hits[end]?.raw ?? "";
      const name = path ? undefined : LONE_PATH.exec(raw)?.[1];
      // The result's own headings could not be told from ours.
      if (name && /[./\\]/.test(name) && !hits[end]?.path && UNDER_HEADING.test(next)) return { text };
      // Otherwise the lines of another command would seem to belong to the file.
      if (open && !path && raw && raw !== "--" && !isMarker(raw)) lines.push(marker(`end of the lines from ${open}`));
      if (path || (raw && raw !== "--" && !isMarker(raw))) open = undefined;
      // Some clients already print a heading for each file.
      const named = path ?? (/^ +Line \d+:/.test(next) ? name : undefined);
      if (named) paths.set(lines.length, named);
      lines.push(raw);
      continue;
    }
    const group = hits.slice(start, end);
    const heading = group.find((hit) => hit.path !== file && hit.path)?.path ?? file ?? "";
    respelled ||= heading !== file;
    open = heading.slice(folderOf(heading).length);
    paths.set(lines.length, heading);
    lines.push(heading);
    const body = group
      .map(({ raw, path }) => raw.slice(path?.length).replace(/^(?::(?=\d+:)|-(?=\d+-))/, ""))
      .join("\n");
    // Overlapping search paths print a file's hits twice.
    const again = marker(`the same ${group.length} lines as under this name above`);
    // With a count under them, or a part left out, the lines are not all that the file has.
    if (isCount(hits[end]?.raw ?? "") || holdsMarker(body)) bodies.set(heading, "");
    lines.push(bodies.get(heading) === body && body.length > 2 * again.length ? again : body);
    bodies.set(heading, (bodies.get(heading) ?? body) === body ? body : "");
  }
  return { text: withRoot(lines, paths), removed: respelled ? ["the relative spelling of paths"] : [] };
}

/** Puts neighbouring names from one folder under that folder. */
function groupListing(text: string): string {
  // A line that is indented already would seem to be in the folder above it.
  if (/^ /m.test(text)) return text;
  const entries = text.split("\n").map((raw) => ({ raw, folder: folderOf(LONE_PATH.exec(raw)?.[1] ?? "") }));
  const lines: string[] = [];
  const paths = new Map<number, string>();
  for (let start = 0, end = 1; start < entries.length; start = end++) {
    const { raw = "", folder = "" } = entries[start] ?? {};
    const isGroupable = (at: number) => entries[at]?.folder === folder && !entries[at]?.raw.endsWith(":");
    while (folder.length > 3 && isGroupable(start) && isGroupable(end)) end++;
    if (folder) paths.set(lines.length, folder + (end - start > 1 ? "*" : raw.slice(folder.length)));
    if (end - start === 1) {
      lines.push(raw);
      continue;
    }
    lines.push(folder);
    for (const entry of entries.slice(start, end)) lines.push(`  ${entry.raw.slice(folder.length)}`);
  }
  return withRoot(lines, paths);
}

const NAMES_ONLY = /^(?:-[a-zA-Z]{0,4}[lL][a-zA-Z]{0,4}|--files.*)$/;

export function groupPaths({ text, kind, commands }: Passage): Rewrite {
  const grouped = groupHits(text);
  // Other searches may print lines of a file that happen to be paths.
  const listsNames = kind === "listing" || commands.every(({ args }) => args.some((arg) => NAMES_ONLY.test(arg)));
  return grouped.text === text && listsNames ? { text: groupListing(text) } : grouped;
}
