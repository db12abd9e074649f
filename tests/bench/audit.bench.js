import { runAudit } from "../../src/main/audit/run-audit.ts";
import { loadBuiltinFilters } from "../../src/main/catalog/builtin-filters.ts";
import { loadBuiltinPacks } from "../../src/main/catalog/rule-packs.ts";
import { DEFAULT_SETTINGS } from "../../src/shared/settings/compression.ts";
import { hasRecordings, RECORDINGS, replayed } from "./support/replay.js";

const MODES = ["rtk", "balanced", "aggressive", "ultra"];

export default async function measure() {
  if (!hasRecordings()) return [];
  const catalog = { filters: loadBuiltinFilters(), packs: loadBuiltinPacks() };
  const setup = { settings: DEFAULT_SETTINGS, catalog, combos: [], prices: [] };
  const report = await runAudit({ setup, env: {}, path: RECORDINGS, limit: Infinity, onProgress() {} });
  const rows = [];
  for (const mode of MODES) {
    const audited = report.modes.find((figures) => figures.mode === mode);
    const { billSaved, tokensSaved, actionsIntact } = (await replayed({ settings: { defaultMode: mode } })).billed;
    // The replay bills in tokens, so it gives a cheap model the weight of a dear one.
    const { flatBillSavedPercent } = audited;
    const agreed = { unit: "points", atLeast: -2, atMost: 2 };
    rows.push(
      { name: `${mode}: bill saved in dollars, by the audit`, value: audited.billSavedPercent, unit: "%" },
      { name: `${mode}: bill saved at one price, by the audit`, value: flatBillSavedPercent, unit: "%" },
      {
        name: `${mode}: bill saved at one price, audit less replay`,
        value: flatBillSavedPercent - billSaved,
        ...agreed,
      },
      { name: `${mode}: tokens saved, audit less replay`, value: audited.tokensSavedPercent - tokensSaved, ...agreed },
      { name: `${mode}: actions with a loss, by the audit`, value: audited.lostPercent, unit: "%" },
      { name: `${mode}: actions with a loss, by the replay`, value: 100 - actionsIntact, unit: "%" },
    );
  }
  return rows;
}
