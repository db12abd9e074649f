import type { Parser } from "../line.ts";
import { keepDirectoryOfMessages } from "./directories.ts";
import { compactCommits, unpadDiffstat } from "./git.ts";
import { compactJson, dropApiLinks } from "./json.ts";
import { labelRepeatedExplanations, labelSuiteHeadings } from "./nested.ts";
import { labelPythonFrames } from "./python-frames.ts";
import { labelEarlierRefreshes } from "./refreshes.ts";
import { nameOwnerOnce, tabulateColumns } from "./tables.ts";

/** By the names that filters give under `rules.parsers`. */
export const PARSERS = {
  "api-links": dropApiLinks,
  columns: tabulateColumns,
  commits: compactCommits,
  diffstat: unpadDiffstat,
  directories: keepDirectoryOfMessages,
  "earlier-refreshes": labelEarlierRefreshes,
  json: compactJson,
  "long-listing": nameOwnerOnce,
  "python-frames": labelPythonFrames,
  "repeated-explanations": labelRepeatedExplanations,
  "suite-headings": labelSuiteHeadings,
} satisfies Record<string, Parser>;
