import type { PassageKind } from "../../../reading/passage.ts";
import type { NoiseRules } from "./builtin/leave-out.ts";

/** A filter as plain data. */
export interface FilterDefinition {
  id: string;
  /** Stands for the id in switches, rules and figures, where another filter may have the same one. */
  key?: string;
  name: string;
  description: string;
  category: string;
  priority: number;
  source: "project" | "global" | "builtin";
  sourceFormat: "omniroute-json" | "rtk-toml-v1";
  /** Differs whenever `spec` does; compiled filters are cached under it. */
  digest: string;
  /** The filter as its format spells it. */
  spec: unknown;
}

export const keyOf = ({ id, key = id }: FilterDefinition): string => key;

/** A sample and what the filter must make of it. */
export interface FilterTest {
  name: string;
  input: string;
  expected: string;
  command?: string;
}

/** How a filter runs in traffic. Inline tests run without any of it. */
export interface FilterOptions {
  /** The line cap of a JSON filter that sets none. */
  maxLines?: number;
}

export interface FilterResult {
  text: string;
  /** The stages that changed the text, in order. */
  stages: string[];
  /** How many lines of the input are gone. */
  droppedLines: number;
}

export interface CompiledFilter {
  /** The detector types that it takes. */
  outputTypes: readonly string[];
  tests: readonly FilterTest[];
  /** Why any of its patterns is ignored. */
  warnings?: readonly string[];
  /** A built-in filter is given a program's base name and its arguments, and a user's each spelling in turn. */
  matchesCommand(command: string): boolean;
  /** Those of its content patterns that the output matches. */
  matchedPatterns(text: string): string[];
  /** The kinds of passage that a built-in filter takes. */
  kinds?: readonly PassageKind[];
  /** Whether the command asks for the lines that a built-in filter counts as noise. */
  isAskedFor?(command: string): boolean;
  /** A built-in filter's rules. In traffic, those of all that were chosen run together. */
  noiseRules?: NoiseRules;
  apply(text: string, options?: FilterOptions): FilterResult;
}
