import { isPlainObject } from "es-toolkit";
import { ENGINE_IDS } from "./modes.ts";

/** Keys of OmniRoute's settings that Pith accepts and ignores, by block; "" is the top level. */
const UNIMPLEMENTED: Record<string, string[]> = {
  "": [
    "cacheMinutes",
    "mcpDescriptionCompressionEnabled",
    "exclusions",
    "codexResponsesConfig",
    "headroom",
    "sessionDedup",
    "ccr",
    "contextEditing",
    "liveZone",
    "omniglyph",
  ],
  lite: ["maxToolLength"],
  cavemanConfig: ["enabled"],
  cavemanOutputMode: ["autoClarity"],
  rtkConfig: [
    "enabled",
    "applyToCodeBlocks",
    "applyToAssistantMessages",
    "enableGrouping",
    "groupingThreshold",
    "stripCodeComments",
    "preserveDocstrings",
    "enableRenderers",
  ],
  aggressive: ["toolStrategies", "maxTokensPerMessage", "minSavingsThreshold", "preserveSystemPrompt"],
  "aggressive.thresholds": ["fullSummary"],
  ultra: ["enabled", "maxTokensPerMessage", "slmFallbackToAggressive", "preserveSystemPrompt"],
};

const OTHER_ENGINES = ["session-dedup", "ccr", "codex-responses", "headroom", "relevance", "llmlingua", "omniglyph"];
const STEP_LISTS = ["stackedPipeline", "contextBudget.ladderOverride"];
const DEEPEST_BLOCK = 3;

/** The patch without the keys that only OmniRoute has, and their dotted names. Other unknown keys stay, to be refused. */
export function withoutUnimplemented(given: object): { patch: Record<string, unknown>; ignored: string[] } {
  const ignored: string[] = [];

  function strip(value: unknown, path: string[]): unknown {
    const block = path.join(".");
    if (Array.isArray(value) && STEP_LISTS.includes(block)) {
      return value.filter((step) => !OTHER_ENGINES.includes(step?.engine) || !ignored.push(`${block}.${step.engine}`));
    }
    if (!isPlainObject(value) || path.length >= DEEPEST_BLOCK) return value;
    const kept = Object.entries(value).flatMap(([key, inner]) => {
      if (!isUnimplemented(block, key)) return [[key, strip(inner, [...path, key])]];
      ignored.push([...path, key].join("."));
      return [];
    });
    return Object.fromEntries(kept);
  }

  // A PUT's own response is a valid body too.
  const { warnings: _warnings, ...patch } = strip(given, []) as Record<string, unknown>;
  return { patch, ignored };
}

function isUnimplemented(block: string, key: string): boolean {
  if (block === "engines") return !ENGINE_IDS.some((id) => id === key);
  return Object.hasOwn(UNIMPLEMENTED, block) && Boolean(UNIMPLEMENTED[block]?.includes(key));
}
