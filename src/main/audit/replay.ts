import type { TokenUse } from "../../shared/api/audit.ts";
import type { CompressionCombo } from "../../shared/combo.ts";
import type { Settings } from "../../shared/settings/compression.ts";
import type { PriceOverride } from "../../shared/settings/gateway.ts";
import { MODES, type Mode } from "../../shared/settings/modes.ts";
import { priceOf, type Rates, USUAL_CACHE_RATES } from "../accounting/prices.ts";
import { inputCost } from "../accounting/savings.ts";
import type { Conversation } from "../agents/transcripts/conversation.ts";
import { SimulatedCache } from "../cache/simulated.ts";
import { cacheTermsOf } from "../cache/terms.ts";
import type { Catalog } from "../compression/step.ts";
import { Ledger } from "../ledger/ledger.ts";
import { makePlan, type Plan } from "../plan/plan.ts";
import { memoryDatabase } from "../store/database.ts";
import { localRunners } from "../turn/local-runners.ts";
import { takeTurn } from "../turn/take-turn.ts";
import { type Call, type Calls, callsOf, promptOf } from "./calls.ts";
import type { ModeTally, Tally } from "./tally.ts";

/** For a model with no price. */
const RELATIVE_RATES: Rates = { input: 1, output: 0, ...USUAL_CACHE_RATES };

/** What the gateway would have run with. Plain data, so that it can be sent to a worker. */
export interface Setup {
  settings: Settings;
  catalog: Catalog;
  combos: readonly CompressionCombo[];
  prices: readonly PriceOverride[];
}

/** Takes conversations through the gateway's own pipeline under each mode, and counts each call once. */
export class Replayer {
  readonly #setup: Setup;
  readonly #ledger = new Ledger(memoryDatabase());
  readonly #seen = new Set<string>();
  readonly #runners = localRunners();

  constructor(setup: Setup) {
    // Output styles work on replies, which a replay cannot change.
    const cavemanOutputMode = { ...setup.settings.cavemanOutputMode, enabled: false };
    this.#setup = { ...setup, settings: { ...setup.settings, outputStyles: [], cavemanOutputMode } };
  }

  async add(conversation: Conversation, tally: Tally): Promise<void> {
    const read = await callsOf(conversation, this.#runners.measurer);
    const fresh = new Set(read?.calls.filter(({ key }) => !this.#seen.has(key)));
    if (!read || !fresh.size) return;
    for (const mode of MODES) await this.#replay(read, fresh, this.#planOf(mode, read), tally.modes[mode]);
    tally.conversations++;
    for (const call of fresh) this.#count(call, tally);
  }

  #count({ key, model, action, tokensByUse }: Call, tally: Tally): void {
    this.#seen.add(key);
    const price = priceOf(model, this.#setup.prices);
    tally.calls++;
    if (!price) tally.unpricedCalls++;
    if (price?.source === "estimated") tally.estimatedCalls++;
    if (action) tally.actions++;
    if (action?.lines.length) tally.edits++;
    for (const [use, tokens] of Object.entries(tokensByUse) as [TokenUse, number][]) {
      tally.tokensByUse[use] = (tally.tokensByUse[use] ?? 0) + tokens;
    }
  }

  #planOf(mode: Mode, { whole }: Calls): Plan {
    const { settings, combos } = this.#setup;
    const withoutPith = { ...settings, contextBudget: { ...settings.contextBudget, mode: "off" as const } };
    return makePlan({
      settings: { ...(mode === "off" ? withoutPith : settings), enabled: true },
      combos,
      asked: mode,
      prompt: whole,
    });
  }

  async #replay({ whole, calls, needs }: Calls, fresh: Set<Call>, plan: Plan, tally: ModeTally): Promise<void> {
    const { catalog, prices } = this.#setup;
    const { measurer } = this.#runners;
    const ledger = this.#ledger;
    const cache = new SimulatedCache(cacheTermsOf(whole));
    ledger.erase();
    let now = 0;
    for (const call of calls) {
      const { model, action } = call;
      now = call.at ?? now;
      const prompt = promptOf(whole, call);
      const past = ledger.find(prompt);
      const price = priceOf(model, prices);
      const { items: sent, checkpoint } = await takeTurn(
        { prompt, past, plan, catalog, model, price, now },
        ledger,
        this.#runners,
      );
      const usage = cache.usageOf(call, await measurer.items(sent));
      ledger.answered(past, { text: "", usage });
      if (!fresh.has(call)) continue;

      const rates = price?.ratesAt(usage.promptTokens);
      const relativeRates = rates?.input ? rates : RELATIVE_RATES;
      const editIsLost = action && !needs.allVisible(action.lines, sent);
      tally.tokens += usage.promptTokens;
      tally.costTokens += inputCost(usage, relativeRates) / relativeRates.input;
      if (rates) tally.costUsd += inputCost(usage, rates);
      if (editIsLost) tally.lostEdits++;
      if (editIsLost || (action && !needs.allVisible(action.names, sent))) tally.lostActions++;
      if (checkpoint) tally.checkpoints++;
      if (plan.downgrade) tally.unagedCalls++;
    }
  }
}
