import type { Parser } from "../line.ts";

/** By the names that filters give under `rules.parsers`. */
export const PARSERS: Record<string, Parser> = {};
