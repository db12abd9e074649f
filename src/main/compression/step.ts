import type { Settings } from "../../shared/settings/compression.ts";
import type { EngineId } from "../../shared/settings/modes.ts";
import type { Change, Item, SentItem } from "../prompt/item.ts";
import type { Recall } from "../prompt/notes.ts";
import type { Passage } from "../reading/passage.ts";
import type { RulePack } from "./engines/caveman/rule-pack.ts";
import type { FilterDefinition } from "./engines/rtk/filter.ts";

/** What was loaded from files. Plain data, so that it can be sent to a worker. */
export interface Catalog {
  /** Project filters first, then global, then built-in. */
  filters: readonly FilterDefinition[];
  packs: readonly RulePack[];
}

export const isUsers = ({ source }: { source: string }): boolean => source !== "builtin";

export interface StepContext {
  /** With the pipeline step's own intensity and config laid over them. */
  settings: Settings;
  catalog: Catalog;
  item: Item;
  /** Everything before the item, as sent. */
  earlier: readonly SentItem[];
  /** What earlier steps have done to the item. */
  changes: readonly Change[];
  /** The request carries cache markers. */
  cacheMarked: boolean;
  /** The provider may clear earlier results by itself, so nothing can point to them. */
  forgetful?: boolean;
  /** The agent has a tool that edits by line number. */
  editsByLine?: boolean;
  /** Set when the agent has the recall tool. */
  recall?: Recall;
}

export interface Rewrite {
  text: string;
  /** The rules or filters that fired. */
  rules?: string[];
  /** Content was left out, with a marker in its place. */
  omits?: boolean;
  /** What it took out of the form, where the reader could not tell: "colour", "JSON indentation". */
  removed?: string[];
  /** Indexes into `earlier` of the items that the text now points to. */
  refersTo?: number[];
}

/** A step is pure and takes time in proportion to its passage. Undefined means that it has nothing to do. */
export interface Step {
  engine: EngineId;
  technique: string;
  /** One sentence, for the user. */
  does: string;
  /** It counts however few characters it saves: later steps need its result, or those characters are dear. */
  alwaysCounts?: boolean;
  /** Whether it may run a user's pattern. It then runs on a worker, and sees only the last of `earlier`. */
  runsUsersPatterns?(passage: Passage, catalog: Catalog): boolean;
  run(passage: Passage, context: StepContext): Rewrite | undefined;
}
