import { omissionMarker } from "../../../prompt/notes.ts";
import type { Passage, PassageKind } from "../../../reading/passage.ts";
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
const resultStep = (rule: string, does: string, kinds: PassageKind[], rewrite: Step["run"]): Step => ({
  engine: "lite",
  technique: "compressToolResults",
  does,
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
  does: "Replaces the opening of a message by a note, where that repeats the speaker's last one.",
  run: (passage, context) =>
    passage.kind === "prose" && speaks(context) ? removeRepeatedInstructions(passage, context) : undefined,
});

/** Runs before every other engine, which therefore sees plain text. */
export const LITE_OPENING: Step[] = [
  {
    engine: "lite",
    technique: "dedupSystemPrompt",
    does: "Replaces a copy of the last system message by a note.",
    run: dedupSystemPrompt,
  },
  repeatsOf(({ item }) => item.role === "system"),
  {
    ...resultStep(
      "escapes",
      "Removes terminal escapes and progress redraws.",
      [...OUTPUT, "listing", "search", "diff"],
      withoutEscapes,
    ),
    alwaysCounts: true,
  },
  {
    engine: "lite",
    technique: "replaceImageUrls",
    does: "Shortens base64 image data that a tool printed.",
    run: (passage, context) =>
      OUTPUT.includes(passage.kind)
        ? { text: replaceImageData(passage.text, (what) => omissionMarker(what, passage, context)), omits: true }
        : undefined,
  },
];

/** Touches what the user typed, so only a pipeline with a prose engine has it. */
export const USER_REPEATS = repeatsOf(
  ({ item, settings }) => item.role === "user" && settings.cavemanConfig.compressRoles.includes("user"),
);

/** Runs after them, on what is left. No note of one step counts lines that a later step may fold. */
export const LITE_CLOSING: Step[] = [
  resultStep("json", "Removes the padding of JSON, keeping every value exact.", OUTPUT, ({ text }) => ({
    text: mapJson(text, minified),
    removed: [JSON_PADDING],
  })),
  resultStep(
    "runs",
    "Turns a run of identical lines into one line and a count.",
    [...OUTPUT, "search"],
    (passage, { settings }) =>
      outsideCode(passage, (text) => ({ text: foldRuns(text, settings.rtkConfig.deduplicateThreshold) })),
  ),
  // After the runs, so that lines are counted as one only if their spaces are equal too.
  {
    engine: "lite",
    technique: "collapseWhitespace",
    does: "Removes the trailing spaces of command output, and the extra blank lines of system messages.",
    run(passage, { item }) {
      if (passage.kind === "shell") return outsideCode(passage, collapseOutput);
      return item.role === "system" ? { text: collapseProse(passage.text) } : undefined;
    },
  },
  resultStep("log-prefixes", "Names once the prefix that log lines repeat.", OUTPUT, (passage) =>
    aroundFences(passage, liftLogPrefixes),
  ),
  resultStep(
    "paths",
    "Names a file once for its search hits, and a folder once for its entries.",
    ["search", "listing"],
    groupPaths,
  ),
  resultStep(
    "references",
    "Points to a long stretch that the agent can already see, instead of repeating it.",
    [...OUTPUT, "file", "diff"],
    referToVisible,
  ),
];
