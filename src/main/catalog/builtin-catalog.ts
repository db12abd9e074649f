import type { Catalog } from "../compression/step.ts";
import { loadBuiltinFilters } from "./builtin-filters.ts";
import { loadBuiltinPacks } from "./rule-packs.ts";

/** What ships with Pith, and nothing of the user's. */
export const builtinCatalog = (): Catalog => ({ filters: loadBuiltinFilters(), packs: loadBuiltinPacks() });
