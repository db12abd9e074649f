import { calcPrice, findProvider, type ModelPrice, type PriceCalculation } from "@pydantic/genai-prices";
import { LRUCache } from "lru-cache";
import type { PriceOverride } from "../../shared/settings/gateway.ts";
import { bareName, parseModelName } from "./model-names.ts";

/** US dollars per token. */
export interface Rates {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
  cacheWriteHour: number;
}

export interface Price {
  source: "table" | "override" | "estimated";
  pricedAs: string;
  contextWindow?: number;
  /** Some models cost more past a prompt size. */
  ratesAt(promptTokens: number): Rates;
}

const MILLION = 1_000_000;
/** Cache prices as multiples of the input price, for a model whose own are not known. */
export const USUAL_CACHE_RATES = { cacheRead: 0.1, cacheWrite: 1.25, cacheWriteHour: 2 };
const MAKERS: Record<string, string> = { claude: "anthropic", gpt: "openai", gemini: "google", deepseek: "deepseek" };
const GEMINI_WINDOW = 1_048_576;

const tablePrices = new LRUCache<string, { price?: Price }>({ max: 200, ttl: 3_600_000 });

/** The user's price for a model, or the table's, or that of its nearest relative there. */
export function priceOf(model: string, overrides: readonly PriceOverride[] = []): Price | undefined {
  const known = tablePrices.get(model) ?? { price: lookUp(model) };
  if (!tablePrices.has(model)) tablePrices.set(model, known);
  const override = overrides.findLast((entry) =>
    [model.toLowerCase(), bareName(model)].includes(entry.model.toLowerCase()),
  );
  return override ? overridden(override, known.price) : known.price;
}

function overridden(override: PriceOverride, listed?: Price): Price {
  const input = override.input / MILLION;
  const usual = listed?.ratesAt(0);
  const scaled = (rate: keyof typeof USUAL_CACHE_RATES) =>
    input * (usual?.input ? usual[rate] / usual.input : USUAL_CACHE_RATES[rate]);
  const rates = {
    input,
    output: override.output === undefined ? (usual?.output ?? input) : override.output / MILLION,
    cacheRead: override.cacheRead === undefined ? scaled("cacheRead") : override.cacheRead / MILLION,
    cacheWrite: override.cacheWrite === undefined ? scaled("cacheWrite") : override.cacheWrite / MILLION,
    cacheWriteHour: scaled("cacheWriteHour"),
  };
  const contextWindow = override.contextWindow ?? listed?.contextWindow;
  return { source: "override", pricedAs: override.model, contextWindow, ratesAt: () => rates };
}

function lookUp(model: string): Price | undefined {
  const name = bareName(model);
  // Routers write claude-sonnet-4.5 for claude-sonnet-4-5.
  const exact = name && (listing(name) ?? (name.startsWith("claude") ? listing(name.replaceAll(".", "-")) : null));
  if (exact) return fromTable(exact, "table");
  const relative = nearestRelative(name);
  return relative ? fromTable(relative, "estimated") : undefined;
}

const listing = (name: string, providerId?: string) => calcPrice({ input_tokens: 1 }, name, { providerId });

/** The listed model whose name has most of these words and no others, in the closest version. */
function nearestRelative(name: string): PriceCalculation | null {
  const { words, version } = parseModelName(name);
  const providerId = words.map((word) => Object.hasOwn(MAKERS, word) && MAKERS[word]).find(Boolean);
  if (!providerId || version === undefined) return null;
  const [nearest] = (findProvider({ providerId })?.models ?? [])
    .map(({ id }) => ({ id, ...parseModelName(id) }))
    .filter((listed) => listed.version !== undefined && listed.words.every((word) => words.includes(word)))
    .map((listed) => ({ ...listed, distance: Math.abs((listed.version ?? 0) - version) }))
    .sort((a, b) => b.words.length - a.words.length || a.distance - b.distance);
  // A bare "claude" is a relative only of models long retired.
  return nearest && nearest.words.join() !== "claude" ? listing(nearest.id, providerId) : null;
}

function fromTable({ model, model_price }: PriceCalculation, source: Price["source"]): Price {
  const contextWindow = model.context_window ?? (model.id.startsWith("gemini") ? GEMINI_WINDOW : undefined);
  return { source, pricedAs: model.id, contextWindow, ratesAt: (promptTokens) => ratesOf(model_price, promptTokens) };
}

function ratesOf(prices: ModelPrice, promptTokens: number): Rates {
  function rate(key: string): number | undefined {
    const price = prices[key];
    if (typeof price !== "object") return price === undefined ? undefined : price / MILLION;
    return (price.tiers.findLast(({ start }) => promptTokens > start)?.price ?? price.base) / MILLION;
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
