import { LRUCache } from "lru-cache";
import type { CommandResult } from "./rehearse-filters.ts";

const PROJECTS = 8;
const RESULTS_PER_PROJECT = 30;
const CHARS_PER_PROJECT = 1_000_000;

/** The latest command output of each project, in memory only, for showing what a filter file would hide. */
export class RecentOutput {
  readonly #byProject = new LRUCache<string, CommandResult[]>({ max: PROJECTS });

  add(project: string, results: readonly CommandResult[]): void {
    let room = CHARS_PER_PROJECT;
    const kept = [...results.toReversed(), ...this.of(project)].filter(({ item: { text } }) => {
      if (text.length > room) return false;
      room -= text.length;
      return true;
    });
    this.#byProject.set(project, kept.slice(0, RESULTS_PER_PROJECT));
  }

  /** Newest first. */
  of(project: string): CommandResult[] {
    return this.#byProject.get(project) ?? [];
  }

  erase(): void {
    this.#byProject.clear();
  }
}
