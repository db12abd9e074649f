import { LRUCache } from "lru-cache";
import { compileBuiltinFilter } from "./builtin/compile.ts";
import type { BuiltinFilter } from "./builtin/schema.ts";
import type { CompiledFilter, FilterDefinition } from "./filter.ts";
import { compileJsonFilter } from "./json/compile.ts";
import type { JsonFilter } from "./json/schema.ts";
import { compileTomlFilter } from "./toml/compile.ts";

const compiled = new LRUCache<string, CompiledFilter>({ max: 20_000 });

export function compileFilter(definition: FilterDefinition): CompiledFilter {
  const key = `${definition.source} ${definition.id} ${definition.digest}`;
  const filter = compiled.get(key) ?? compileAfresh(definition);
  compiled.set(key, filter);
  return filter;
}

// Each format's parser has validated the spec of the definitions that it made.
function compileAfresh(definition: FilterDefinition): CompiledFilter {
  if (definition.source === "builtin") return compileBuiltinFilter(definition.spec as BuiltinFilter);
  if (definition.sourceFormat === "rtk-toml-v1") return compileTomlFilter(definition);
  return compileJsonFilter(definition.spec as JsonFilter);
}
