import type { Passage, PassageKind } from "../../../../reading/passage.ts";
import type { Rewrite, Step } from "../../../step.ts";
import { apiResponses } from "./api-responses.ts";
import { type Cut, cutFor } from "./cut.ts";
import { databaseRows } from "./database-rows.ts";
import { cutFileRead } from "./file-reads.ts";
import { programOutput } from "./program-output.ts";
import { searchResults } from "./search-results.ts";

const strategy = (
  technique: string,
  does: string,
  kinds: PassageKind[],
  rewrite: (passage: Passage, cut: Cut) => Rewrite | undefined,
): Step => ({
  engine: "rtk",
  technique,
  does,
  run: (passage, context) => (kinds.includes(passage.kind) ? rewrite(passage, cutFor(passage, context)) : undefined),
});

/** The five tool-result strategies, for any tool. They run after the filters, the most general one last. */
export const STRATEGY_STEPS: Step[] = [
  strategy(
    "rtk-search-results",
    "Past the size limit, keeps each file's first hits.",
    ["search", "other"],
    searchResults,
  ),
  strategy(
    "rtk-file-reads",
    "Past the size limit, keeps a file's head, imports, outline and end.",
    ["file"],
    cutFileRead,
  ),
  strategy(
    "rtk-api-responses",
    "Writes uniform JSON arrays as rows; past the size limit, drops nulls and condenses arrays.",
    ["shell", "other"],
    ({ text }, cut) => apiResponses(text, cut),
  ),
  strategy(
    "rtk-database-rows",
    "Removes the padding of tables; past the size limit, limits their rows.",
    ["shell", "other"],
    ({ text }, cut) => databaseRows(text, cut),
  ),
  strategy(
    "rtk-program-output",
    "Past the size limit, keeps the start, the end, failures and unusual lines.",
    ["shell", "other", "listing"],
    ({ text }, cut) => programOutput(text, cut),
  ),
];
