import { isUsers, type Step } from "../../step.ts";
import { condense } from "./condense.ts";
import { asksForWording } from "./wording.ts";

export const CAVEMAN_STEPS: Step[] = [
  {
    engine: "caveman",
    technique: "caveman-rules",
    does: "Removes filler and politeness from prose, and condenses wordy phrases.",
    runsUsersPatterns: ({ kind }, { packs }) => kind === "prose" && packs.some(isUsers),
    run({ kind, text }, { settings: { cavemanConfig, languageConfig }, item: { role }, earlier, catalog: { packs } }) {
      if (kind !== "prose" || text.length < cavemanConfig.minMessageLength) return undefined;
      if (!cavemanConfig.compressRoles.some((compressed) => compressed === role)) return undefined;
      if (asksForWording(earlier.at(-1)?.item.text ?? "")) return undefined;
      return condense(text, { cavemanConfig, languageConfig, role, packs });
    },
  },
];
