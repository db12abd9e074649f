import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { runAudit } from "../../src/main/audit/run-audit.ts";
import { loadBuiltinFilters } from "../../src/main/catalog/builtin-filters.ts";
import { loadBuiltinPacks } from "../../src/main/catalog/rule-packs.ts";
import { packagePath } from "../../src/main/paths.ts";
import { settingsSchema } from "../../src/shared/settings/compression.ts";

const RECORDINGS = packagePath("../shared/recordings");
const YARDSTICK = packagePath("../shared/tools/yardstick/replay.mjs");
const AGES = { cacheAware: { ageCachedHistory: true } };
const MODES = ["rtk", "aggressive", "ultra"];

/** What a replay through the running gateway, billed by a mock provider, finds for one mode. */
function replayed(defaultMode) {
  const args = [YARDSTICK, "--settings", JSON.stringify({ ...AGES, defaultMode })];
  const printed = execFileSync(process.execPath, args, { cwd: packagePath(), encoding: "utf8" });
  return JSON.parse(printed.trim().split("\n").at(-1));
}

export default async function measure() {
  if (!existsSync(YARDSTICK)) {
    console.log("  skipped: the recordings are not here");
    return [];
  }
  const catalog = { filters: loadBuiltinFilters(), packs: loadBuiltinPacks() };
  const setup = { settings: settingsSchema.parse(AGES), catalog, combos: [], prices: [] };
  const report = await runAudit({ setup, env: {}, path: RECORDINGS, limit: Infinity, onProgress() {} });
  return MODES.flatMap((mode) => {
    const audited = report.modes.find((figures) => figures.mode === mode);
    const { billSaved, tokensSaved, actionsIntact } = replayed(mode);
    // The replay bills in tokens, so it gives a cheap model the weight of a dear one.
    const { flatBillSavedPercent } = audited;
    const agreed = { unit: "points", atLeast: -2, atMost: 2 };
    return [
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
    ];
  });
}
