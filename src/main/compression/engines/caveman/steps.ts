import type { Step } from "../../step.ts";
import { condense } from "./condense.ts";
import { asksForWording } from "./wording.ts";

export const CAVEMAN_STEPS: Step[] = [
  // Removes filler and politeness from prose, and condenses wordy phrases.
  {
    engine: "caveman",
    technique: "caveman-rules",
    run(
      { kind, text },
      { settings: { cavemanConfig, languageConfig }, segment: { role }, earlier, catalog: { packs } },
    ) {
      if (kind !== "prose" || text.length < cavemanConfig.minMessageLength) return undefined;
      if (!cavemanConfig.compressRoles.some((compressed) => compressed === role)) return undefined;
      if (asksForWording(earlier.at(-1)?.segment.text ?? "")) return undefined;
      return condense(text, { cavemanConfig, languageConfig, role, packs });
    },
  },
];
