import { join } from "node:path";
import type { Catalog } from "../compression/step.ts";
import type { Plan } from "../plan/plan.ts";
import { FilterSources } from "./filter-sources.ts";
import { RecentOutput } from "./recent-output.ts";
import type { CommandResult } from "./rehearse-filters.ts";
import { type LoadedPacks, loadBuiltinPacks, watchUserPacks } from "./rule-packs.ts";

/** The filters and rule packs in force. Unless a file has changed, asking for them costs a few `stat`s. */
export class Catalogs {
  readonly filters: FilterSources;
  readonly recent = new RecentOutput();
  readonly packFolder: string;
  readonly #userPacks: () => LoadedPacks;

  constructor(host: ConstructorParameters<typeof FilterSources>[0]) {
    this.filters = new FilterSources(host);
    this.packFolder = join(host.dataDir, "rules");
    this.#userPacks = watchUserPacks(this.packFolder, ({ path, message }) =>
      host.log.warn({ path }, `Skipped a pack: ${message}`),
    );
  }

  packs(): LoadedPacks {
    const { packs, diagnostics } = this.#userPacks();
    return { packs: [...loadBuiltinPacks(), ...packs], diagnostics };
  }

  async all(): Promise<Catalog> {
    return { filters: await this.filters.inForce(), packs: this.packs().packs };
  }

  /** Only what the plan can use, for an agent's working directory. */
  async forPlan({ pipeline, settings }: Plan, workingDirectory?: string): Promise<Catalog> {
    const needs = (own: string) =>
      settings.contextBudget.mode !== "off" ||
      pipeline.some(({ engine }) => [own, "aggressive", "ultra"].includes(engine));
    return {
      filters: needs("rtk") ? await this.filters.inForce(workingDirectory) : [],
      packs: needs("caveman") ? this.packs().packs : [],
    };
  }

  async noteResults(results: readonly CommandResult[], workingDirectory?: string): Promise<void> {
    const commands = results.filter(({ origin }) => origin.commandLine && origin.kind !== "file");
    const project = commands.length > 0 && workingDirectory && (await this.filters.projectAt(workingDirectory));
    if (project) this.recent.add(project, commands);
  }
}
