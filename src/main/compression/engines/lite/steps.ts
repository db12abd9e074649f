import type { Settings } from "../../../../shared/settings/compression.ts";
import type { Passage, PassageKind } from "../../reading/passage.ts";
import type { Step } from "../../step.ts";
import { aroundFences } from "./fences.ts";
import { replaceImageData } from "./images.ts";
import { dedupSystemPrompt, removeRepeatedInstructions } from "./instructions.ts";
import { mapJson, minified } from "./json.ts";
import { liftLogPrefixes } from "./log-prefixes.ts";
import { groupPaths } from "./paths.ts";
import { referToVisible } from "./references.ts";
import { foldRuns } from "./runs.ts";
import { withoutEscapes } from "./terminal.ts";
import { COMPARES, collapseOutput, collapseProse } from "./whitespace.ts";

const OUTPUT: PassageKind[] = ["shell", "other"];

/** One of the rewrites that make up `compressToolResults`. */
const resultStep = (
  rule: string,
  description: string,
  kinds: PassageKind[],
  rewrite: (passage: Passage, settings: Settings) => string,
): Step => ({
  engine: "lite",
  technique: "compressToolResults",
  description,
  run: (passage, { settings }) =>
    settings.lite.compressToolResults && kinds.includes(passage.kind)
      ? { text: rewrite(passage, settings), rules: [rule] }
      : undefined,
});

/** Runs before every other engine, which therefore sees plain text. */
export const LITE_OPENING: Step[] = [
  {
    engine: "lite",
    technique: "dedupSystemPrompt",
    description: "Replaces an exact copy of an earlier system message by a note.",
    run: dedupSystemPrompt,
  },
  resultStep(
    "escapes",
    "Removes terminal escapes and progress redraws.",
    [...OUTPUT, "listing", "search", "diff"],
    withoutEscapes,
  ),
  {
    engine: "lite",
    technique: "replaceImageUrls",
    description: "Shortens base64 image data that was pasted into text.",
    run: ({ text, kind }) =>
      kind === "prose" || OUTPUT.includes(kind) ? { text: replaceImageData(text), omits: true } : undefined,
  },
];

/** Runs after them, on what is left. */
export const LITE_CLOSING: Step[] = [
  resultStep("json", "Removes the padding of JSON, keeping every value exact.", OUTPUT, ({ text }) =>
    mapJson(text, minified),
  ),
  resultStep("log-prefixes", "Names once the prefix that log lines repeat.", OUTPUT, (passage) =>
    aroundFences(passage, liftLogPrefixes),
  ),
  {
    engine: "lite",
    technique: "collapseWhitespace",
    description: "Removes trailing spaces and extra blank lines, never in code or file text.",
    run(passage, { segment }) {
      const { text, kind } = passage;
      if (kind === "shell") return COMPARES.test(text) ? undefined : { text: aroundFences(passage, collapseOutput) };
      return kind === "prose" && segment.role !== "assistant" ? { text: collapseProse(text) } : undefined;
    },
  },
  resultStep("runs", "Turns a run of identical lines into one line and a count.", OUTPUT, (passage, { rtkConfig }) =>
    aroundFences(passage, (text) => foldRuns(text, rtkConfig.deduplicateThreshold)),
  ),
  resultStep(
    "paths",
    "Names a file once for its search hits, and a folder once for its entries.",
    ["search", "listing"],
    groupPaths,
  ),
  {
    engine: "lite",
    technique: "compressToolResults",
    description: "Points to a long stretch that the agent can already see, instead of repeating it.",
    run: (passage, context) =>
      passage.kind !== "prose" && context.settings.lite.compressToolResults
        ? referToVisible(passage, context)
        : undefined,
  },
  {
    engine: "lite",
    technique: "removeRedundantContent",
    description: "Replaces instructions that were already given, word for word, by a note.",
    run: (passage, context) =>
      passage.kind === "prose" && context.segment.role !== "assistant"
        ? removeRepeatedInstructions(passage, context)
        : undefined,
  },
];
