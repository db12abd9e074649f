import { sumBy } from "es-toolkit";
import type { RequestRecord, Usage } from "../../shared/record.ts";
import type { PriceOverride } from "../../shared/settings/gateway.ts";
import { invoiceOf, newTokenPrice } from "../accounting/invoice.ts";
import { isStandard, priceOf } from "../accounting/prices.ts";
import { savingOf } from "../accounting/savings.ts";
import { cacheTermsOf, hasExpired, isCached, MIN_PREFIX_TOKENS } from "../cache/terms.ts";
import type { Pass, Receipt, Reply } from "../dialects/dialect.ts";
import { CHARS_PER_TOKEN } from "../prompt/estimate.ts";
import { HOUR_MS } from "../time.ts";
import { headAtMost, type Layout } from "./layout.ts";
import { totalOf } from "./sizes.ts";
import type { Turn } from "./turn.ts";

/** What a provider made of a turn. It has no reply if it refused. */
export interface Served {
  model: string;
  reply?: Reply;
  prices: readonly PriceOverride[];
  watchOnly?: boolean;
}

type Spend = "charges" | "spentUsd" | "costUsd" | "cacheReadPrice" | "priceSource" | "pricedAs";

export interface Money {
  fields: Pick<RequestRecord, Spend | "usage" | "usageEstimated" | "failure" | "tier" | "savedUsd">;
  rewriteUsd?: number;
  /** What a token costs as new text, over reading it from the cache. */
  unreadUsd?: number;
  /** What each of the layout's losses cost. */
  lossesUsd?: number[];
}

export function moneyOf(turn: Turn, layout: Layout, ratio: number, served: Served): Money {
  const { model, reply, prices, watchOnly } = served;
  const priceAs = (name: string) => priceOf(name, prices, { at: turn.now, tier: reply?.tier, region: reply?.region });
  const price = priceAs(model);
  const isEstimate = reply && !reply.failure && (!reply.usage || reply.unfinished);
  const receipt: Receipt = isEstimate
    ? { ...reply, usage: estimated(turn, layout, ratio, served, reply) }
    : { ...reply };
  const fields: Money["fields"] = {
    usage: reply?.usage ?? null,
    usageEstimated: isEstimate || undefined,
    failure: reply?.failure,
    tier: isStandard(reply?.tier) ? undefined : reply?.tier,
    spentUsd: null,
    costUsd: null,
    savedUsd: null,
    priceSource: price?.source ?? null,
    pricedAs: price?.pricedAs ?? null,
  };
  // The first pass is the one that read the prompt as it was sent.
  const usage: Pass | undefined = receipt.passes?.[0] ?? receipt.usage;
  if (!usage) return { fields };
  const { estimated: isRelative, ...invoice } = invoiceOf(receipt, price, priceAs);
  Object.assign(fields, invoice, isRelative && { priceSource: "estimated" });
  if (!price) return { fields };
  const ownPrice = (usage.model && priceAs(usage.model)) || price;
  const rates = ownPrice.ratesAt(usage.promptTokens);
  fields.cacheReadPrice = rates.cacheRead;
  const unreadUsd = newTokenPrice(usage, rates) - rates.cacheRead;
  if (reply?.failure) return { fields: { ...fields, savedUsd: 0 }, unreadUsd };

  const { parent } = turn.past;
  if (layout.extraCall) {
    // Had Pith left nothing out, this prompt would not have been sent, nor the answer before it written.
    const savedUsd = -(invoice.costUsd ?? 0) - (parent?.completionTokens ?? 0) * rates.output;
    const lossesUsd = layout.losses.map(({ technique }) => (technique === "refetched" ? savedUsd : 0));
    return { fields: { ...fields, savedUsd }, rewriteUsd: 0, lossesUsd, unreadUsd };
  }
  const brokeCacheAt = wasCached(turn, layout, usage) ? layout.changedAt : undefined;
  const bill = { ...layout, previousPromptTokens: parent?.promptTokens, brokeCacheAt, watchOnly, usage };
  const { savedUsd, rewriteUsd, prices: worth } = savingOf(bill, ownPrice);
  const lossesUsd = layout.losses.map(({ tokens }) => -sumBy(tokens, ([at, count]) => count * (worth[at] ?? 0)));
  return { fields: { ...fields, savedUsd }, rewriteUsd, lossesUsd, unreadUsd };
}

/** What was read tells more than the clock. The head alone may have been kept warm by another conversation. */
function wasCached({ prompt, past, price, seenLifeMs, now }: Turn, layout: Layout, usage: Usage): boolean {
  if (!past.parent) return false;
  const terms = cacheTermsOf(prompt, price, seenLifeMs);
  const wasRead = usage.cacheReadTokens > (terms.marked ? headAtMost(layout) : 0);
  return wasRead || isCached(past.parent, terms, now);
}

/** Fills in what a reply left unsaid: its output by its length, and its prompt as if the cache worked as it should. */
function estimated(turn: Turn, layout: Layout, ratio: number, { watchOnly }: Served, reply: Reply): Usage {
  const written = Math.round(((reply.text.length + (reply.otherChars ?? 0)) / CHARS_PER_TOKEN) * ratio);
  const completionTokens = Math.max(written, reply.usage?.completionTokens ?? 0);
  if (reply.usage) return { ...reply.usage, completionTokens };

  const { stretches, replayed, changedAt } = layout;
  const { parent } = turn.past;
  const terms = cacheTermsOf(turn.prompt, turn.price, turn.seenLifeMs);
  const sizeOf = (length?: number) => Math.round(totalOf(stretches.slice(0, length), watchOnly ? "before" : "after"));
  const cached = (tokens: number) => (terms.caches && tokens >= MIN_PREFIX_TOKENS ? tokens : 0);
  const standing = watchOnly || changedAt === undefined ? replayed : Math.min(changedAt, terms.marked ? 1 : Infinity);
  const promptTokens = sizeOf();
  const cacheReadTokens = parent && !hasExpired(parent, terms, turn.now) ? cached(sizeOf(standing)) : 0;
  const cacheWriteTokens = terms.marked ? cached(promptTokens) - cacheReadTokens : 0;
  const cacheWriteHourTokens = terms.lifeMs >= HOUR_MS ? cacheWriteTokens : 0;
  return { promptTokens, cacheReadTokens, cacheWriteTokens, cacheWriteHourTokens, completionTokens };
}
