import type { Settings } from "../../../../shared/settings/compression.ts";
import { omissionMarker } from "../../markers.ts";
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
  kinds: PassageKind[],
  rewrite: (passage: Passage, settings: Settings) => string,
): Step => ({
  engine: "lite",
  technique: "compressToolResults",
  run: (passage, { settings }) =>
    settings.lite.compressToolResults && kinds.includes(passage.kind)
      ? { text: rewrite(passage, settings), rules: [rule] }
      : undefined,
});

/** Runs before every other engine, which therefore sees plain text. */
export const LITE_OPENING: Step[] = [
  // Replaces an exact copy of an earlier system message by a note.
  {
    engine: "lite",
    technique: "dedupSystemPrompt",
    run: dedupSystemPrompt,
  },
  // Removes terminal escapes and progress redraws.
  resultStep("escapes", [...OUTPUT, "listing", "search", "diff"], withoutEscapes),
  // Shortens base64 image data that was pasted into text.
  {
    engine: "lite",
    technique: "replaceImageUrls",
    run(passage, context) {
      if (passage.kind !== "prose" && !OUTPUT.includes(passage.kind)) return undefined;
      return { text: replaceImageData(passage.text, (what) => omissionMarker(what, passage, context)), omits: true };
    },
  },
];

/** Runs after them, on what is left. */
export const LITE_CLOSING: Step[] = [
  // Removes the padding of JSON, keeping every value exact.
  resultStep("json", OUTPUT, ({ text }) => mapJson(text, minified)),
  // Names once the prefix that log lines repeat.
  resultStep("log-prefixes", OUTPUT, (passage) => aroundFences(passage, liftLogPrefixes)),
  // Removes trailing spaces and extra blank lines, never in code or file text.
  {
    engine: "lite",
    technique: "collapseWhitespace",
    run(passage, { segment }) {
      const { text, kind } = passage;
      if (kind === "shell") return COMPARES.test(text) ? undefined : { text: aroundFences(passage, collapseOutput) };
      return kind === "prose" && segment.role !== "assistant" ? { text: collapseProse(text) } : undefined;
    },
  },
  // Turns a run of identical lines into one line and a count.
  resultStep("runs", OUTPUT, (passage, { rtkConfig }) =>
    aroundFences(passage, (text) => foldRuns(text, rtkConfig.deduplicateThreshold)),
  ),
  // Names a file once for its search hits, and a folder once for its entries.
  resultStep("paths", ["search", "listing"], groupPaths),
  // Points to a long stretch that the agent can already see, instead of repeating it.
  {
    engine: "lite",
    technique: "compressToolResults",
    run: (passage, context) =>
      passage.kind !== "prose" && context.settings.lite.compressToolResults
        ? referToVisible(passage, context)
        : undefined,
  },
  // Replaces instructions that were already given, word for word, by a note.
  {
    engine: "lite",
    technique: "removeRedundantContent",
    run: (passage, context) =>
      passage.kind === "prose" && context.segment.role !== "assistant"
        ? removeRepeatedInstructions(passage, context)
        : undefined,
  },
];
