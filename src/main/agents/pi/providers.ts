import { join } from "node:path";
import { uniq } from "es-toolkit";
import type { Fault } from "../../../shared/api/agents.ts";
import type { Family } from "../../dialects/dialect.ts";
import { asArray, asObject, asString, type JsonObject } from "../../dialects/json.ts";
import type { Edit } from "../config/undo.ts";
import { type Env, homeOf, type Setup } from "../connector.ts";
import { goesPast, ownUrl } from "../own-providers.ts";

const FAMILY_OF_API: Record<string, Family> = {
  "anthropic-messages": "anthropic",
  "openai-completions": "openai",
  "openai-responses": "openai",
  "google-generative-ai": "gemini",
};
const VERSION_PATHS: Record<Family, string> = { anthropic: "", openai: "/v1", gemini: "/v1beta" };

const BUILT_IN: Record<string, { api: string; key: string }> = {
  anthropic: { api: "anthropic-messages", key: "ANTHROPIC_API_KEY" },
  openai: { api: "openai-responses", key: "OPENAI_API_KEY" },
  google: { api: "google-generative-ai", key: "GEMINI_API_KEY" },
};

/** pi shapes Chat Completions for these services, which it knows by their host or else by these provider ids. */
const KNOWN_HOSTS: [host: RegExp, id: string][] = [
  [/deepseek\.com/i, "deepseek"],
  [/openrouter\.ai/, "openrouter"],
  [/api\.z\.ai|open\.bigmodel\.cn/, "zai"],
  [/api\.together\./, "together"],
  [/api\.moonshot\./, "moonshotai"],
  [/cerebras\.ai/, "cerebras"],
  [/api\.x\.ai/, "xai"],
  [/integrate\.api\.nvidia\.com/, "nvidia"],
  [/api\.ant-ling\.com/, "ant-ling"],
  [/opencode\.ai/, "opencode"],
  [/api\.cloudflare\.com/, "cloudflare-workers-ai"],
  [/gateway\.ai\.cloudflare\.com/, "cloudflare-ai-gateway"],
];

export const configPath = (env: Env): string =>
  env.PI_CODING_AGENT_DIR?.replace(/^~(?=$|[\\/])/, () => homeOf(env)) || join(homeOf(env), ".pi/agent");
export const fileOf = (env: Env, name: string): string => join(configPath(env), name);

/** The edits of models.json that send one provider through Pith, or why there are none. */
export type Routed = { id: string; edits: Edit[]; fault?: Fault };

function providersInUse({ env, read, peek }: Setup): string[] {
  const used = uniq([
    ...Object.keys(asObject(read(fileOf(env, "models.json"), "providers"))),
    ...Object.keys(asObject(peek(fileOf(env, "auth.json")))),
    String(peek(fileOf(env, "settings.json"), "defaultProvider") ?? ""),
    ...Object.entries(BUILT_IN).flatMap(([id, { key }]) => (env[key] ? id : [])),
  ]).filter(Boolean);
  return used.length ? used : Object.keys(BUILT_IN);
}

/** A key that holds a base URL, or could, and the APIs of the models that use it. */
type Place = { path: Edit["path"]; url: string; apis: string[]; builtIn: boolean };

function placesOf({ read }: Setup, file: string, id: string): Place[] {
  const provider = asObject(read(file, "providers", id));
  const models = asArray(provider.models).map(asObject);
  const usual = BUILT_IN[id]?.api;
  const apiOf = (model: JsonObject) => String(model.api ?? provider.api ?? usual);
  const own = models.flatMap((model, at): Place | [] =>
    model.baseUrl
      ? { path: ["models", at], url: ownUrl(model.baseUrl, file), apis: [apiOf(model)], builtIn: false }
      : [],
  );
  if (own.length && !provider.baseUrl && !usual) return own;
  const apis = [usual ?? provider.api ?? [], ...models.filter(({ baseUrl }) => !baseUrl).map(apiOf)].flat().map(String);
  const url = usual ? asString(provider.baseUrl) : ownUrl(provider.baseUrl, file);
  return [{ path: [], url, apis, builtIn: Boolean(usual) }, ...own];
}

/** Undefined if the gateway could not call that URL as pi does. It adds Google's version path itself. */
function upstreamOf({ url, apis, builtIn }: Place): { family: Family; upstream: string } | undefined {
  const [family, ...others] = uniq(apis.map((api) => FAMILY_OF_API[api]));
  if (!family || others.length || !(url || builtIn)) return undefined;
  if (family !== "gemini" || !url) return { family, upstream: url };
  const [, upstream] = /^(.*)\/v1beta\/?$/.exec(url) ?? [];
  return upstream ? { family, upstream } : undefined;
}

const knownAs = ({ url, apis }: Place) =>
  apis.includes("openai-completions") ? KNOWN_HOSTS.find(([host]) => host.test(url))?.[1] : undefined;

function routed(setup: Setup, id: string): Routed {
  const { env, peek, route } = setup;
  const file = fileOf(env, "models.json");
  const past = (why: string, remedy: string) => ({ id, edits: [], fault: goesPast("pi", `"${id}"`, why, remedy) });
  // pi leaves out the fields that this login refuses only if the base URL is OpenAI's own.
  if (id === "openai-codex" || (id === "openai" && peek(fileOf(env, "auth.json"), id, "type") === "oauth")) {
    return past("its ChatGPT login works only with OpenAI's own address", "Use an API key for Pith to see it.");
  }
  const places = placesOf(setup, file, id);
  const known = places.map(knownAs).find((name) => name && !id.startsWith(name));
  if (known)
    return past("pi would no longer know which service it is", `Name it "${known}" in ${file}, and connect again.`);
  const leads = places.flatMap((place) => {
    const lead = upstreamOf(place);
    return lead ? { ...place, ...lead } : [];
  });
  if (leads.length < places.length) {
    const remedy = `If it takes an API key, give it "baseUrl" and one "api" in ${file}, and connect again.`;
    return past("its address or its API is unknown", remedy);
  }
  // Any other provider may have built-in models in another API, whose key must not go to the default upstream.
  const edits = leads.map(({ path, family, upstream, builtIn }) => ({
    file,
    path: ["providers", id, ...path, "baseUrl"],
    value: route(family, upstream, !builtIn) + VERSION_PATHS[family],
  }));
  return { id, edits };
}

export const routedProviders = (setup: Setup): Routed[] => providersInUse(setup).map((id) => routed(setup, id));
