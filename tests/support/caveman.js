import { loadBuiltinPacks } from "../../src/main/catalog/rule-packs.ts";
import { shortenAll } from "./shorten.js";

/** What mode `standard` sends for one message, with the rules that fired and the steps that were refused. */
export function runCaveman(text, { role = "user", packs = [], languageConfig, ...cavemanConfig } = {}) {
  const { last, sent, skips } = shortenAll([{ role, text, turn: 0 }], {
    pipeline: [{ engine: "caveman" }],
    settings: { languageConfig, cavemanConfig: { intensity: "full", minMessageLength: 0, ...cavemanConfig } },
    catalog: { packs: [...loadBuiltinPacks(), ...packs] },
  });
  const rules = sent[0].form?.changes.find(({ engine }) => engine === "caveman")?.rules ?? [];
  return { text: last, rules, skips };
}
