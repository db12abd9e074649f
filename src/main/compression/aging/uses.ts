import type { Segment } from "../segment.ts";
import { type Facts, factsOf } from "./facts.ts";

const COMPARED_READS = 4;

const latest = (turns: Map<string, number>, files: readonly string[]) =>
  files.reduce((last, file) => Math.max(last, turns.get(file) ?? -Infinity), -Infinity);

/** Either path may be relative. Files of one name in two folders can be nearly alike, and it is the rest that counts. */
function mayBeOneFile(one?: string, other?: string): boolean {
  if (!one || !other) return true;
  const partsOf = (path: string) =>
    path
      .split(/[/\\]/)
      .filter((part) => !/^(?:\.{0,2}|~)$/.test(part))
      .reverse();
  const theirs = partsOf(other);
  return partsOf(one).every((part, at) => part === (theirs[at] ?? part));
}

/** What a conversation has done with its files and commands, gathered on a walk from its end to its start. */
export class Uses {
  readonly #namedByUser = new Set<string>();
  readonly #mentioned = new Map<string, number>();
  readonly #edited = new Map<string, number>();
  readonly #reads = new Map<string, { segment: Segment; path?: string }[]>();
  readonly #runs = new Map<string, number>();

  constructor(segments: readonly Segment[]) {
    for (const [index, { role }] of segments.entries()) {
      const facts = role === "user" ? factsOf(segments, index) : undefined;
      if (facts?.kind === "prose") for (const file of facts.files) this.#namedByUser.add(file);
    }
  }

  stepBackOver(segment: Segment, { kind, files, edits, commandLine, path }: Facts): void {
    for (const file of files) {
      if (kind === "prose" && !this.#mentioned.has(file)) this.#mentioned.set(file, segment.turn);
      if (edits && !this.#edited.has(file)) this.#edited.set(file, segment.turn);
      if (kind !== "file") continue;
      this.#reads.set(file, [{ segment, path }, ...(this.#reads.get(file) ?? [])].slice(0, COMPARED_READS));
    }
    if (commandLine && kind !== "file") this.#runs.set(commandLine, segment.turn);
  }

  isNamedByUser(files: readonly string[]): boolean {
    return files.some((file) => this.#namedByUser.has(file));
  }

  lastMention(files: readonly string[]): number {
    return latest(this.#mentioned, files);
  }

  lastEdit(files: readonly string[]): number {
    return latest(this.#edited, files);
  }

  laterReads({ files, path }: Facts): Segment[] {
    const reads = files.flatMap((file) => this.#reads.get(file) ?? []);
    return reads.flatMap((read) => (mayBeOneFile(path, read.path) ? read.segment : []));
  }

  nextRun(commandLine = ""): number {
    return this.#runs.get(commandLine) ?? Infinity;
  }
}
