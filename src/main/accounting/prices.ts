import type { ModelPrice } from "@pydantic/genai-prices";
import { mapValues } from "es-toolkit";
import { LRUCache } from "lru-cache";
import type { PriceOverride } from "../../shared/settings/gateway.ts";
import type { Receipt } from "../dialects/dialect.ts";
import { MINUTE_MS } from "../time.ts";
import { bareName, parseModelName } from "./model-names.ts";
import { type Listing, listingOf } from "./price-table.ts";

/** US dollars per token. */
export type Rates = Record<"input" | "output" | "cacheRead" | "cacheWrite" | "cacheWriteHour", number>;

export interface Price {
  source: "table" | "override" | "estimated";
  pricedAs: string;
  contextWindow?: number;
  /** The fee for one web search. */
  searchUsd?: number;
  /** Some models cost more past a prompt size. */
  ratesAt(promptTokens: number): Rates;
}

/** When and how a call was served. */
export type Service = Pick<Receipt, "tier" | "region"> & { at?: number };

const MILLION = 1_000_000;
/** Cache prices as multiples of the input price, for a model whose own are not known. */
export const USUAL_CACHE_RATES = { cacheRead: 0.1, cacheWrite: 1.25, cacheWriteHour: 2 };
const GEMINI_WINDOW = 1_048_576;
/** Prices that follow the time of day change on the half hour. */
const PRICE_SLOT_MS = 30 * MINUTE_MS;
/** Claude's surcharges, on every kind of token. Fast mode cost more before Opus 4.8. */
const CLAUDE = { fast: 2, earlyFast: 6, inUs: 1.1 };

/** Rates as multiples of the input price, which a model with no price has too. */
export const relativeRates = (rates?: Rates): Rates =>
  rates?.input ? mapValues(rates, (rate) => rate / rates.input) : { input: 1, output: 5, ...USUAL_CACHE_RATES };

export const isStandard = (tier = "default"): boolean => /^(default|standard|standard_only|on_demand)$/.test(tier);

const tablePrices = new LRUCache<string, { price?: Price }>({ max: 200 });

/** The user's price for a model, or the table's, or that of its nearest relative there. */
export function priceOf(model: string, overrides: readonly PriceOverride[] = [], service: Service = {}) {
  const listed = tablePrice(model, service);
  const override = overrideOf(model, overrides);
  return override ? overridden(override, tablePrice(model, { at: service.at })?.ratesAt(0), listed) : listed;
}

const undated = (model: string) =>
  bareName(model)
    .replace(/[-@](\d{8}|\d{4}-\d\d-\d\d|latest)$/, "")
    .replaceAll(".", "-");

/** The closest spelling wins. A price for a model covers its dated ids, but one for a date covers no other. */
function overrideOf(model: string, overrides: readonly PriceOverride[]): PriceOverride | undefined {
  const named = (name: string) => overrides.findLast((entry) => entry.model.toLowerCase() === name);
  return (
    named(model.toLowerCase()) ??
    named(bareName(model)) ??
    overrides.findLast((entry) => entry.model.toLowerCase().replaceAll(".", "-") === undated(model))
  );
}

/** The user's figures take the place of the `base` ones; long prompts and tiers move them as they move the table's. */
function overridden(override: PriceOverride, base?: Rates, listed?: Price): Price {
  const input = override.input / MILLION;
  const usual = relativeRates(base);
  const own: Rates = {
    ...mapValues(USUAL_CACHE_RATES, (_, rate) => (override[rate] ?? override.input * usual[rate]) / MILLION),
    input,
    output: override.output === undefined ? (base?.output ?? input) : override.output / MILLION,
  };
  return {
    source: "override",
    pricedAs: override.model,
    contextWindow: override.contextWindow ?? listed?.contextWindow,
    searchUsd: listed?.searchUsd,
    ratesAt(promptTokens) {
      const moved = listed?.ratesAt(promptTokens);
      return mapValues(own, (usd, rate) => (moved && base?.[rate] ? usd * (moved[rate] / base[rate]) : usd));
    },
  };
}

function tablePrice(model: string, { at = Date.now(), tier, region }: Service): Price | undefined {
  const key = `${Math.floor(at / PRICE_SLOT_MS)} ${tier} ${region} ${model}`;
  let known = tablePrices.get(key);
  if (!known) {
    const listing = listingOf(model, at, tier);
    known = { price: listing && fromTable(listing, { tier, region }) };
    tablePrices.set(key, known);
  }
  return known.price;
}

function fromTable({ model, model_price: prices, exact }: Listing, { tier, region }: Service): Price {
  const { words, version = 0 } = parseModelName(model.id);
  const isClaude = words.includes("claude");
  const fast = isClaude && tier === "fast" ? (version < 408 ? CLAUDE.earlyFast : CLAUDE.fast) : 1;
  const surcharge = fast * (isClaude && region === "us" && version >= 406 ? CLAUDE.inUs : 1);
  const knowsTier =
    isStandard(tier) ||
    (fast > 1 && words.includes("opus")) ||
    model.price_variants?.some(({ when }) => when.service_tier === tier);
  const searches = prices.web_searches_kcount;
  return {
    source: exact && knowsTier ? "table" : "estimated",
    pricedAs: model.id,
    contextWindow: model.context_window ?? (model.id.startsWith("gemini") ? GEMINI_WINDOW : undefined),
    searchUsd: typeof searches === "number" ? searches / 1000 : undefined,
    ratesAt: (promptTokens) => ratesOf(prices, promptTokens, surcharge),
  };
}

function ratesOf(prices: ModelPrice, promptTokens: number, surcharge: number): Rates {
  function rate(key: string): number | undefined {
    const price = prices[key];
    const usd =
      typeof price === "object"
        ? (price.tiers.findLast(({ start }) => promptTokens > start)?.price ?? price.base)
        : price;
    return usd === undefined ? undefined : (usd * surcharge) / MILLION;
  }
  const input = rate("input_mtok") ?? 0;
  const cacheWrite = rate("cache_write_mtok") ?? input;
  return {
    input,
    output: rate("output_mtok") ?? 0,
    cacheRead: rate("cache_read_mtok") ?? input,
    cacheWrite,
    cacheWriteHour: rate("cache_write_1h_mtok") ?? cacheWrite,
  };
}
