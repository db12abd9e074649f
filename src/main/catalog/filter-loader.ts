import { hash } from "node:crypto";
import { constants, type Stats, statSync } from "node:fs";
import { open, realpath, stat } from "node:fs/promises";
import { basename, join, sep } from "node:path";
import { buffer } from "node:stream/consumers";
import { LRUCache } from "lru-cache";
import { type FilterFormat, MAX_FILTER_FILE_BYTES, type Rehearsal } from "../../shared/api/filters.ts";
import type { FilterDefinition } from "../compression/engines/rtk/filter.ts";
import { TimeoutError, Workers } from "../workers.ts";
import { loadBuiltinFilters } from "./builtin-filters.ts";
import { type FilterText, type Inspection, rejection } from "./filter-inspection.ts";
import type { FilterPlace } from "./filter-places.ts";
import type { RehearsalJob } from "./rehearse-filters.ts";

const TIME_LIMIT_MS = 10_000;
const MEMORY_LIMIT_MB = 512;
/** File systems round their times, so a file this new may change again without its times showing it. */
const SETTLING_MS = 2000;
const TOO_LARGE = "it is larger than the limit of 1 MiB";

export interface FilterFile extends FilterPlace {
  /** Empty, like `text`, when the file was refused unread. */
  sha256: string;
  text: string;
  /** Never rejects. */
  inspection: Promise<Inspection>;
}

/** Reads users' filter files, again only when they change. Whatever a file says is run on a worker, under limits. */
export class FilterLoader {
  readonly #worker = new Workers<FilterText | RehearsalJob, unknown>("catalog/filter-worker", {
    threads: 2,
    heap: { maxOldGenerationSizeMb: MEMORY_LIMIT_MB },
  });
  readonly #files = new LRUCache<string, { stamp?: string; file: FilterFile }>({
    max: 500,
    maxSize: 32 * MAX_FILTER_FILE_BYTES,
    sizeCalculation: ({ file }) => file.text.length + 1,
  });
  readonly #onChange: () => void;

  /** `onChange` hears of a file that has gone, and of new content once it has been inspected. */
  constructor(onChange: () => void = () => {}) {
    this.#onChange = onChange;
  }

  /** Those of the files that exist. */
  async loadAll(places: readonly FilterPlace[]): Promise<FilterFile[]> {
    const files = await Promise.all(places.map((place) => this.#load(place)));
    return files.filter((file) => file !== undefined);
  }

  inspect(bytes: Uint8Array, format: FilterFormat, source: FilterText["source"]): Promise<Inspection> {
    if (bytes.length > MAX_FILTER_FILE_BYTES) return Promise.resolve(rejection(TOO_LARGE));
    const job = { text: new TextDecoder().decode(bytes), sha256: hash("sha256", bytes), format, source };
    return (this.#worker.call(job, TIME_LIMIT_MS) as Promise<Inspection>).catch((error: Error) =>
      rejection(
        error instanceof TimeoutError
          ? `its patterns and tests take over ${TIME_LIMIT_MS / 1000} s`
          : `it could not be checked: ${error.message}`,
      ),
    );
  }

  /** Null when the filters overrun their limits. */
  rehearse(job: RehearsalJob): Promise<Rehearsal[] | null> {
    return (this.#worker.call(job, TIME_LIMIT_MS) as Promise<Rehearsal[]>).catch(() => null);
  }

  close(): Promise<void> {
    return this.#worker.close();
  }

  async #load(place: FilterPlace): Promise<FilterFile | undefined> {
    let stamp: string | undefined;
    let content: Buffer | Error;
    try {
      // Every request asks. A project may be on a slow mount, but to leave the thread costs more than a local answer.
      const stats = place.project ? await stat(place.path) : statSync(place.path, { throwIfNoEntry: false });
      if (!stats) return this.#forget(place);
      const isSettled = Date.now() - stats.ctimeMs > SETTLING_MS;
      stamp = isSettled ? [stats.ino, stats.size, stats.mtimeMs, stats.ctimeMs].join() : undefined;
      const known = this.#files.get(place.path);
      if (stamp && known?.stamp === stamp) return known.file;
      content = await readGuarded(place, stats);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === "ENOENT" || code === "ENOTDIR") return this.#forget(place);
      // The cause may pass, so the file is tried again next time.
      stamp = undefined;
      content = code ? new Error(`it cannot be read (${code})`) : (error as Error);
    }
    const known = this.#files.get(place.path)?.file;
    const file = this.#fileOf(place, content, known);
    this.#files.set(place.path, { stamp, file });
    if (file.sha256 !== known?.sha256) void file.inspection.then(this.#onChange);
    return file;
  }

  #forget({ path }: FilterPlace): undefined {
    if (this.#files.delete(path)) this.#onChange();
  }

  #fileOf(place: FilterPlace, content: Buffer | Error, known?: FilterFile): FilterFile {
    if (content instanceof Error) {
      return { ...place, sha256: "", text: "", inspection: Promise.resolve(rejection(content.message)) };
    }
    const sha256 = hash("sha256", content);
    if (known?.sha256 === sha256) return known;
    const inspection = this.inspect(content, place.format, place.project ? "project" : "global").then((inspected) => ({
      ...inspected,
      filters: inspected.filters.map((filter) => keyed(filter, place)),
    }));
    return { ...place, sha256, text: new TextDecoder().decode(content), inspection };
  }
}

function keyed(filter: FilterDefinition, { project }: FilterPlace): FilterDefinition {
  if (project) return { ...filter, key: `${basename(project)}/${filter.id}` };
  return loadBuiltinFilters().some(({ id }) => id === filter.id) ? { ...filter, key: `global/${filter.id}` } : filter;
}

/** A project's file comes from a repository that may be hostile. */
async function readGuarded({ path, project }: FilterPlace, stats: Stats): Promise<Buffer> {
  if (!stats.isFile()) throw new Error("it is not a regular file");
  if (stats.size > MAX_FILTER_FILE_BYTES) throw new Error(TOO_LARGE);
  if (project && !(await realpath(path)).startsWith(join(project, sep))) {
    throw new Error("it is a link to a file outside the project");
  }
  // If a pipe takes the file's place just now, opening it must not wait for a writer.
  const handle = await open(path, constants.O_RDONLY | (constants.O_NONBLOCK ?? 0));
  return buffer(handle.createReadStream({ end: MAX_FILTER_FILE_BYTES }));
}
