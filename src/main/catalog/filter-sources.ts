import { LRUCache } from "lru-cache";
import type { FilterDefinition } from "../compression/engines/rtk/filter.ts";
import type { Environment } from "../environment.ts";
import { placeOf } from "../plan/projects.ts";
import { loadBuiltinFilters } from "./builtin-filters.ts";
import { type FilterFile, FilterLoader } from "./filter-loader.ts";
import { findProject, globalPlaces, projectPlaceAt, projectPlaces } from "./filter-places.ts";
import { FilterTrust } from "./user-filters.ts";

/** How long a request waits for a file that has just changed, or for a slow disk. */
const LOAD_WAIT_MS = 2000;
const REMEMBERED_PROJECTS = 100;

type Needs = Pick<Environment, "dataDir" | "db" | "env" | "events" | "log" | "settings">;

/** Users' filter files as the gateway knows them: the global ones, and those of the projects that it has seen. */
export class FilterSources {
  readonly loader: FilterLoader;
  readonly trust: FilterTrust;
  readonly #host: Needs;
  readonly #projects = new LRUCache<string, true>({ max: REMEMBERED_PROJECTS });

  constructor(host: Needs) {
    this.#host = host;
    this.loader = new FilterLoader(() => host.events.changed("filters"));
    this.trust = new FilterTrust(host.db);
  }

  async inForce(workingDirectory?: string): Promise<readonly FilterDefinition[]> {
    const builtins = loadBuiltinFilters();
    if (!this.#host.settings.compression.rtkConfig.customFiltersEnabled) return builtins;
    // Every request comes here, and `withTimeout` builds an error each time to cancel its timer.
    const late = Promise.withResolvers<never>();
    const timer = setTimeout(() => late.reject(new Error(`they took over ${LOAD_WAIT_MS} ms`)), LOAD_WAIT_MS);
    try {
      const own = await Promise.race([this.#usersFilters(workingDirectory), late.promise]);
      return own.length ? [...own, ...builtins] : builtins;
    } catch (error) {
      this.#host.log.warn({ err: error }, "Users' filters were not ready, so a request went without them");
      return builtins;
    } finally {
      clearTimeout(timer);
    }
  }

  globalFiles(): Promise<FilterFile[]> {
    return this.loader.loadAll(globalPlaces(this.#host.dataDir, this.#host.env));
  }

  /** Those of the projects seen since the start, and those that the user has made a choice about. */
  async projectFiles(): Promise<FilterFile[]> {
    const chosen = await Promise.all(this.trust.all().map(({ path }) => projectPlaceAt(path)));
    const projects = new Set([...this.#projects.keys(), ...chosen.flatMap((place) => place?.project ?? [])]);
    return this.loader.loadAll([...projects].sort().flatMap(projectPlaces));
  }

  remember(project: string): void {
    this.#projects.set(project, true);
  }

  /** Whose filter files apply. A worktree has its project's, and so their trust, unless its own differ or were judged. */
  async projectAt(workingDirectory: string): Promise<string | undefined> {
    const { folder, project } = await placeOf(workingDirectory);
    const own = await findProject(folder);
    const main = project !== folder && (await findProject(project));
    if (!main || !own) return main || own;
    const [files, shared] = [
      await this.loader.loadAll(projectPlaces(own)),
      await this.loader.loadAll(projectPlaces(main)),
    ];
    const isCopy = ({ path, sha256 }: FilterFile) =>
      !this.trust.get(path) && shared.some((one) => one.sha256 === sha256);
    return files.every(isCopy) ? main : own;
  }

  async #usersFilters(workingDirectory?: string): Promise<FilterDefinition[]> {
    // Global files go to the worker first, so that they never wait behind an untrusted one.
    const globals = await this.globalFiles();
    const project = workingDirectory && (await this.projectAt(workingDirectory));
    if (project) this.remember(project);
    const files = [...(project ? await this.loader.loadAll(projectPlaces(project)) : []), ...globals];
    const { rtkConfig } = this.#host.settings.compression;
    const trusted = files.filter((file) => this.trust.stateOf(file, rtkConfig) === "trusted");
    return (await Promise.all(trusted.map(({ inspection }) => inspection))).flatMap(({ filters }) => filters);
  }
}
