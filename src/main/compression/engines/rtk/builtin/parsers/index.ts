import type { Finder } from "../line.ts";
import { findRepeatedExplanations, findSuiteHeadings } from "./nested.ts";
import { findPythonFrames } from "./python-frames.ts";
import { findEarlierRefreshes } from "./refreshes.ts";

/** Finders of noise that a pattern for single lines cannot describe, by their names under `rules.parsers`. */
export const PARSERS = {
  "earlier-refreshes": findEarlierRefreshes,
  "python-frames": findPythonFrames,
  "repeated-explanations": findRepeatedExplanations,
  "suite-headings": findSuiteHeadings,
} satisfies Record<string, Finder>;
