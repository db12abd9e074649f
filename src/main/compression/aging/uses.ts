import type { Item } from "../../prompt/item.ts";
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
  readonly #named = new Map<string, number>();
  readonly #edited = new Map<string, number>();
  readonly #reads = new Map<string, { item: Item; path?: string }[]>();
  readonly #runs = new Map<string, number>();

  constructor(items: readonly Item[]) {
    for (const [index, { role }] of items.entries()) {
      const facts = role === "user" ? factsOf(items, index) : undefined;
      if (facts?.kind === "prose") for (const file of facts.files) this.#namedByUser.add(file);
    }
  }

  stepBackOver(item: Item, { kind, files, edits, commandLine, path }: Facts): void {
    for (const file of files) {
      if (kind === "prose" && !this.#mentioned.has(file)) this.#mentioned.set(file, item.turn);
      if (kind === "prose" && item.role === "user" && !this.#named.has(file)) this.#named.set(file, item.turn);
      if (edits && !this.#edited.has(file)) this.#edited.set(file, item.turn);
      if (kind !== "file") continue;
      this.#reads.set(file, [{ item, path }, ...(this.#reads.get(file) ?? [])].slice(0, COMPARED_READS));
    }
    if (commandLine && kind !== "file") this.#runs.set(commandLine, item.turn);
  }

  isNamedByUser(files: readonly string[]): boolean {
    return files.some((file) => this.#namedByUser.has(file));
  }

  lastMention(files: readonly string[]): number {
    return latest(this.#mentioned, files);
  }

  lastNamed(files: readonly string[]): number {
    return latest(this.#named, files);
  }

  lastEdit(files: readonly string[]): number {
    return latest(this.#edited, files);
  }

  laterReads({ files, path }: Facts): Item[] {
    const reads = files.flatMap((file) => this.#reads.get(file) ?? []);
    return reads.flatMap((read) => (mayBeOneFile(path, read.path) ? read.item : []));
  }

  nextRun(commandLine = ""): number {
    return this.#runs.get(commandLine) ?? Infinity;
  }
}
