import { memoize, sumBy, uniq } from "es-toolkit";
import type { TokenUse } from "../../shared/api/audit.ts";
import type { CompressionCombo } from "../../shared/combo.ts";
import type { Usage } from "../../shared/record.ts";
import type { Settings } from "../../shared/settings/compression.ts";
import type { PriceOverride } from "../../shared/settings/gateway.ts";
import { MODES, type Mode } from "../../shared/settings/modes.ts";
import { invoiceOf, wholeCost } from "../accounting/invoice.ts";
import { priceOf, relativeRates } from "../accounting/prices.ts";
import type { TokenRatio } from "../accounting/token-ratio.ts";
import type { Conversation } from "../agents/transcripts/conversation.ts";
import { fingerprintOf } from "../cache/fingerprint.ts";
import { type Block, SimulatedCache } from "../cache/simulated.ts";
import { cacheTermsOf } from "../cache/terms.ts";
import type { Catalog } from "../compression/step.ts";
import { Ledger } from "../ledger/ledger.ts";
import { makePlan, type Plan } from "../plan/plan.ts";
import { sentText } from "../prompt/item.ts";
import { MCP_RECALL_TOOL, RECALL_TOOL_TOKENS } from "../prompt/notes.ts";
import { memoryDatabase } from "../store/database.ts";
import { CacheLives } from "../turn/cache-lives.ts";
import { localRunners } from "../turn/local-runners.ts";
import { takeTurn } from "../turn/take-turn.ts";
import { liveThinking } from "../turn/thinking.ts";
import { type Call, type Calls, callsOf, promptOf } from "./calls.ts";
import type { ModeTally, Tally } from "./tally.ts";

/** The output of a call that asks for one result. */
const REFETCH_OUTPUT_TOKENS = 100;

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
  readonly #lives = memoize((_: Mode) => new CacheLives(memoryDatabase()));
  readonly #ratios = new Map<string, TokenRatio>();
  readonly #seen = new Set<string>();
  readonly #runners = localRunners();

  constructor(setup: Setup) {
    // Output styles work on replies, which a replay cannot change.
    const cavemanOutputMode = { ...setup.settings.cavemanOutputMode, enabled: false };
    this.#setup = { ...setup, settings: { ...setup.settings, outputStyles: [], cavemanOutputMode } };
  }

  async add(conversation: Conversation, tally: Tally): Promise<void> {
    const read = await callsOf(conversation, this.#runners.measurer, this.#ratios);
    const fresh = new Set(read?.calls.filter(({ key }) => !this.#seen.has(key)));
    if (!read || !fresh.size) return;
    for (const mode of MODES) await this.#replay(read, fresh, mode, tally.modes[mode]);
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

  async #replay(read: Calls, fresh: Set<Call>, mode: Mode, tally: ModeTally): Promise<void> {
    const { catalog, prices } = this.#setup;
    const [ledger, lives] = [this.#ledger, this.#lives(mode)];
    const plan = this.#planOf(mode, read);
    const cache = new SimulatedCache(cacheTermsOf(read.whole));
    // Connecting an agent gives it the recall tool.
    const recallTool = mode === "off" ? undefined : MCP_RECALL_TOOL;
    ledger.erase();
    let now = 0;
    /** The items that the agent would have fetched again. It then has them, so each is paid for once. */
    const fetched = new Set<number>();
    for (const call of read.calls) {
      const { model, action, ratio } = call;
      now = call.at ?? now;
      const prompt = promptOf(read.whole, call);
      const past = ledger.find(prompt);
      const seenLifeMs = lives.of(model);
      const turn = { prompt, past, plan, catalog, model, price: priceOf(model, prices), recallTool, seenLifeMs, now };
      const draft = await takeTurn(turn, ledger, this.#runners);
      const sent = await this.#runners.measurer.items(draft.items);
      const blocks: Block[] = sent.map((entry) => ({ text: sentText(entry), tokens: entry.after * ratio }));
      for (const thinking of liveThinking(turn, draft.notes)) {
        const block = blocks[thinking.after];
        if (!block || thinking.after < call.thinkingFrom) continue;
        block.tokens += read.thoughts.get(thinking) ?? 0;
        block.thinks = true;
      }
      const overhead = call.overhead + (recallTool ? RECALL_TOOL_TOKENS * ratio : 0);
      const usage = { ...cache.usageOf({ ...call, overhead }, blocks), completionTokens: call.output };
      const prefix = fingerprintOf(model, prompt.head);
      ledger.answered(past, { text: "", usage }, prefix);
      lives.observe(turn, draft, prefix, usage);
      if (!fresh.has(call)) continue;

      const lines = read.needs.hidden(action?.lines ?? [], sent);
      const lost = uniq([...lines, ...read.needs.hidden(action?.names ?? [], sent)]);
      const missing = lost.filter((index) => !fetched.has(index));
      const refetched = ratio * sumBy(missing, (index) => sent[index]?.before ?? 0);
      this.#bill(call, lost.length ? [usage, refetchAfter(usage, refetched)] : [usage], tally);
      for (const index of missing) fetched.add(index);
      tally.tokens += usage.promptTokens;
      if (lines.length) tally.lostEdits++;
      if (lost.length) tally.lostActions++;
      if (draft.checkpoint) tally.checkpoints++;
      if (plan.downgrade) tally.unagedCalls++;
    }
  }

  #bill({ model, tier, region, searches, passes: reported }: Call, simulated: Usage[], tally: ModeTally): void {
    const priceAs = (name: string) => priceOf(name, this.#setup.prices, { tier, region });
    const price = priceAs(model);
    // What another model did within the call is the same in every mode.
    const passes = [...simulated, ...(reported ?? []).filter((pass) => pass.model && pass.model !== model)];
    const { spentUsd, costUsd } = invoiceOf({ passes, searches }, price, priceAs);
    tally.spentUsd += spentUsd ?? 0;
    tally.costUsd += costUsd ?? 0;
    tally.costTokens += sumBy(simulated, (usage) =>
      wholeCost(usage, relativeRates(price?.ratesAt(usage.promptTokens))),
    );
  }
}

/** One more call on a warm cache, which brings `tokens` back. */
function refetchAfter({ promptTokens, cacheWriteTokens, cacheWriteHourTokens }: Usage, tokens: number): Usage {
  return {
    promptTokens: promptTokens + tokens,
    cacheReadTokens: promptTokens,
    cacheWriteTokens: cacheWriteTokens && tokens,
    cacheWriteHourTokens: cacheWriteHourTokens && tokens,
    completionTokens: REFETCH_OUTPUT_TOKENS,
  };
}
