import { omissionMarker } from "../../markers.ts";
import type { Passage, PassageKind } from "../../reading/passage.ts";
import type { Rewrite, Step, StepContext } from "../../step.ts";
import { aroundFences, looksLikeCode } from "./fences.ts";
import { replaceImageData } from "./images.ts";
import { dedupSystemPrompt, removeRepeatedInstructions } from "./instructions.ts";
import { JSON_PADDING, mapJson, minified } from "./json.ts";
import { liftLogPrefixes } from "./log-prefixes.ts";
import { groupPaths } from "./paths.ts";
import { referToVisible } from "./references.ts";
import { foldRuns } from "./runs.ts";
import { withoutEscapes } from "./terminal.ts";
import { collapseOutput, collapseProse } from "./whitespace.ts";

const OUTPUT: PassageKind[] = ["shell", "other"];

/** One of the rewrites that make up `compressToolResults`. */
const resultStep = (rule: string, kinds: PassageKind[], rewrite: Step["run"]): Step => ({
  engine: "lite",
  technique: "compressToolResults",
  run(passage, context) {
    const applies = context.settings.lite.compressToolResults && kinds.includes(passage.kind);
    const result = applies ? rewrite(passage, context) : undefined;
    return result && { ...result, rules: [rule] };
  },
});

const outsideCode = (passage: Passage, rewrite: (text: string) => Rewrite | undefined) =>
  looksLikeCode(passage.text) ? undefined : aroundFences(passage, rewrite);

const repeatsOf = (speaks: (context: StepContext) => boolean): Step => ({
  engine: "lite",
  technique: "removeRedundantContent",
  run: (passage, context) =>
    passage.kind === "prose" && speaks(context) ? removeRepeatedInstructions(passage, context) : undefined,
});

/** Runs before every other engine, which therefore sees plain text. */
export const LITE_OPENING: Step[] = [
  // Replaces a copy of the last system message by a note.
  { engine: "lite", technique: "dedupSystemPrompt", run: dedupSystemPrompt },
  // Does so for a system message that goes on to say more.
  repeatsOf(({ segment }) => segment.role === "system"),
  // Removes terminal escapes and progress redraws.
  { ...resultStep("escapes", [...OUTPUT, "listing", "search", "diff"], withoutEscapes), prepares: true },
  // Shortens base64 image data that a tool printed.
  {
    engine: "lite",
    technique: "replaceImageUrls",
    run: (passage, context) =>
      OUTPUT.includes(passage.kind)
        ? { text: replaceImageData(passage.text, (what) => omissionMarker(what, passage, context)), omits: true }
        : undefined,
  },
];

/** Touches what the user typed, so only a pipeline with a prose engine has it. */
export const USER_REPEATS = repeatsOf(
  ({ segment, settings }) => segment.role === "user" && settings.cavemanConfig.compressRoles.includes("user"),
);

/** Runs after them, on what is left. No note of one step counts lines that a later step may fold. */
export const LITE_CLOSING: Step[] = [
  // Removes the padding of JSON, keeping every value exact.
  resultStep("json", OUTPUT, ({ text }) => ({ text: mapJson(text, minified), removed: [JSON_PADDING] })),
  // Removes the trailing spaces of command output, and the extra blank lines of system messages.
  {
    engine: "lite",
    technique: "collapseWhitespace",
    run(passage, { segment }) {
      if (passage.kind === "shell") return outsideCode(passage, collapseOutput);
      return segment.role === "system" ? { text: collapseProse(passage.text) } : undefined;
    },
  },
  // Turns a run of identical lines into one line and a count.
  resultStep("runs", [...OUTPUT, "search"], (passage, { settings }) =>
    outsideCode(passage, (text) => ({ text: foldRuns(text, settings.rtkConfig.deduplicateThreshold) })),
  ),
  // Names once the prefix that log lines repeat.
  resultStep("log-prefixes", OUTPUT, (passage) => aroundFences(passage, liftLogPrefixes)),
  // Names a file once for its search hits, and a folder once for its entries.
  resultStep("paths", ["search", "listing"], groupPaths),
  // Points to a long stretch that the agent can already see, instead of repeating it.
  resultStep("references", [...OUTPUT, "file", "diff"], referToVisible),
];
