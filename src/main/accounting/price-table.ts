import { calcPrice, findProvider, type ModelInfo, type PriceCalculation, type Provider } from "@pydantic/genai-prices";
import { bareName, parseModelName } from "./model-names.ts";

const MAKERS: Record<string, string> = {
  claude: "anthropic",
  gpt: "openai",
  embedding: "openai",
  gemini: "google",
  deepseek: "deepseek",
};

/** Published prices that the library lacks. */
const UNLISTED: Record<string, ModelInfo[]> = {
  anthropic: [
    {
      id: "claude-fable-5-2",
      match: { starts_with: "claude-fable-5-2" },
      context_window: 1_000_000,
      prices: {
        input_mtok: 8,
        cache_write_mtok: 10,
        cache_write_1h_mtok: 16,
        cache_read_mtok: 0.2,
        output_mtok: 40,
        web_searches_kcount: 10,
      },
    },
  ],
};

/** Ollama's tags, as in deepseek-r1:8b: such a model runs on the user's own machine, whatever its maker charges. */
const LOCAL_TAG = /:(?:latest|[\dex.]+b)\b/;

export interface Listing extends Pick<PriceCalculation, "model" | "model_price"> {
  /** False for the nearest relative of a model that is not listed. */
  exact: boolean;
}

function makerOf(words: string[]): Provider | undefined {
  const providerId = words.map((word) => Object.hasOwn(MAKERS, word) && MAKERS[word]).find(Boolean);
  const maker = providerId ? findProvider({ providerId }) : undefined;
  return maker && { ...maker, models: [...maker.models, ...(UNLISTED[maker.id] ?? [])] };
}

/** A model's prices at a time and in one of OpenAI's service tiers, or those of its nearest relative. */
export function listingOf(model: string, at: number, tier = "default"): Listing | undefined {
  const bare = bareName(model);
  // Routers write claude-sonnet-4.5 for claude-sonnet-4-5, and each Mythos costs what its Fable does.
  const name = bare.startsWith("claude") ? bare.replaceAll(".", "-").replace("mythos", "fable") : bare;
  if (!name || LOCAL_TAG.test(name)) return undefined;
  if (name.endsWith(":free")) {
    const paid = listingOf(name.slice(0, -":free".length), at);
    return paid && { ...paid, model_price: {}, exact: true };
  }
  const maker = makerOf(parseModelName(name).words);
  const options = { timestamp: new Date(at), priceContext: { service_tier: tier } };
  const listed = (id: string, provider?: Provider) => calcPrice({ input_tokens: 1 }, id, { ...options, provider });
  const exact = listed(name) ?? (maker && listed(name, maker));
  if (exact) return { ...exact, exact: true };
  const relative = maker && nearestRelative(name, maker);
  const near = relative && listed(relative, maker);
  return near ? { ...near, exact: false } : undefined;
}

/** The listed model whose name has most of these words and no others, in the closest version. */
function nearestRelative(name: string, { models }: Provider): string | undefined {
  const { words, version } = parseModelName(name);
  if (version === undefined) return undefined;
  const [nearest] = models
    .map(({ id }) => ({ id, ...parseModelName(id) }))
    .filter((listed) => listed.version !== undefined && listed.words.every((word) => words.includes(word)))
    .map((listed) => ({ ...listed, distance: Math.abs((listed.version ?? 0) - version) }))
    .sort((a, b) => b.words.length - a.words.length || a.distance - b.distance);
  // A bare "claude" is a relative only of models long retired.
  return nearest?.words.join() === "claude" ? undefined : nearest?.id;
}
