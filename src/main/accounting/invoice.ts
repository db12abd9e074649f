import { sumBy } from "es-toolkit";
import { CHARGES, type Charge, type ChargeKind, type Usage } from "../../shared/record.ts";
import type { Receipt } from "../dialects/dialect.ts";
import type { Price, Rates } from "./prices.ts";

const uncached = ({ promptTokens, cacheReadTokens, cacheWriteTokens }: Usage) =>
  Math.max(promptTokens - cacheReadTokens - cacheWriteTokens, 0);

const writeCost = ({ cacheWriteTokens, cacheWriteHourTokens }: Usage, rates: Rates) =>
  (cacheWriteTokens - cacheWriteHourTokens) * rates.cacheWrite + cacheWriteHourTokens * rates.cacheWriteHour;

export const unreadCost = (usage: Usage, rates: Rates): number =>
  uncached(usage) * rates.input + writeCost(usage, rates);

/** Of a token that was not read: the input price and those of writes, mixed as they were billed. */
export function newTokenPrice(usage: Usage, rates: Rates): number {
  const unread = usage.promptTokens - usage.cacheReadTokens;
  return unread > 0 ? unreadCost(usage, rates) / unread : rates.input;
}

export const inputCost = (usage: Usage, rates: Rates): number =>
  usage.cacheReadTokens * rates.cacheRead + unreadCost(usage, rates);

export const wholeCost = (usage: Usage, rates: Rates): number =>
  inputCost(usage, rates) + usage.completionTokens * rates.output;

const linesOf = (usage: Usage, rates?: Rates): Charge[] => [
  { kind: "input", tokens: uncached(usage), usd: rates ? uncached(usage) * rates.input : null },
  { kind: "cacheWrite", tokens: usage.cacheWriteTokens, usd: rates ? writeCost(usage, rates) : null },
  { kind: "cacheRead", tokens: usage.cacheReadTokens, usd: rates ? usage.cacheReadTokens * rates.cacheRead : null },
  { kind: "output", tokens: usage.completionTokens, usd: rates ? usage.completionTokens * rates.output : null },
];

export interface Invoice {
  charges: Charge[];
  spentUsd: number | null;
  costUsd: number | null;
  /** Some part was priced as another model. */
  estimated: boolean;
}

/** What a call cost. Each pass has the price of the model that ran it, at the size of its own prompt. */
export function invoiceOf(
  { usage, passes = usage ? [usage] : [], searches = 0 }: Receipt,
  price: Price | undefined,
  priceOfOther: (model: string) => Price | undefined,
): Invoice {
  let estimated = false;
  const lines = passes.flatMap((pass) => {
    const own = price && pass.model ? priceOfOther(pass.model) : price;
    estimated ||= Boolean(price) && (own?.source ?? "estimated") === "estimated";
    return linesOf(pass, (own ?? price)?.ratesAt(pass.promptTokens));
  });
  lines.push({ kind: "search", tokens: 0, usd: searches * (price?.searchUsd ?? 0) });
  const usdOf = (charges: Charge[]) => (price ? sumBy(charges, ({ usd }) => usd ?? 0) : null);
  const charges = (Object.keys(CHARGES) as ChargeKind[])
    .map((kind) => {
      const alike = lines.filter((line) => line.kind === kind);
      return { kind, tokens: sumBy(alike, ({ tokens }) => tokens), usd: usdOf(alike) };
    })
    .filter(({ tokens, usd }) => tokens || usd);
  const forPrompt = charges.filter(({ kind }) => kind !== "output" && kind !== "search");
  return { charges, spentUsd: usdOf(charges), costUsd: usdOf(forPrompt), estimated };
}
