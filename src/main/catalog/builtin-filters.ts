import { hash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { once } from "es-toolkit";
import { parseBuiltinFilter } from "../compression/engines/rtk/builtin/schema.ts";
import type { FilterDefinition } from "../compression/engines/rtk/filter.ts";
import { packagePath } from "../paths.ts";

/** The filters that ship in `filters/`, read on first use. The suffix keeps Biome from taking one for its settings. */
export const loadBuiltinFilters = once((): readonly FilterDefinition[] =>
  readdirSync(packagePath("filters"))
    .filter((name) => name.endsWith(".filter.json"))
    .sort()
    .map((name) => {
      const text = readFileSync(packagePath("filters", name), "utf8");
      return parseBuiltinFilter(JSON.parse(text), hash("sha256", text));
    }),
);
