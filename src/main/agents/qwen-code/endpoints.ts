import { memoize, sortBy, uniq } from "es-toolkit";
import type { Fault } from "../../../shared/api/agents.ts";
import type { Family } from "../../dialects/dialect.ts";
import { asArray, asObject } from "../../dialects/json.ts";
import type { Setup } from "../connector.ts";
import { goesPast, ownUrl } from "../own-providers.ts";
import type { Found, Settings } from "./settings.ts";

/** Qwen Code asks Alibaba's services for prompt caching, and knows them by their host or by this one URL. */
export const CACHING_URL = "DASHSCOPE_PROXY_BASE_URL";
const ALIBABA =
  /(?:^|\.)dashscope(?:-intl|-us)?\.aliyuncs\.com$|^token-plan\..*\.maas\.aliyuncs\.com$|\.(?:alibaba-inc|aliyun-inc|alicloudapi)\.com$/;
/** It knows these by their host alone. At another, it sends Anthropic's key as a token, and the rest fields that they refuse. */
const ONLY_DIRECT: Partial<Record<Family, RegExp>> = {
  anthropic: /\.anthropic\.com$/,
  openai: /(?:^|\.)(?:modelscope\.cn|minimaxi\.com|minimax\.io|cerebras\.ai|fireworks\.ai)$/,
};

const OPENAI = { family: "openai", variable: "OPENAI_BASE_URL", usual: "https://api.openai.com/v1" } as const;
const PROTOCOLS: Record<string, { family: Family; variable: string; usual: string }> = {
  openai: OPENAI,
  "openai-responses": OPENAI,
  anthropic: { family: "anthropic", variable: "ANTHROPIC_BASE_URL", usual: "https://api.anthropic.com" },
  gemini: { family: "gemini", variable: "GOOGLE_GEMINI_BASE_URL", usual: "https://generativelanguage.googleapis.com" },
};
/** For an OpenAI-compatible model that the settings do not list. */
const UNLISTED_URL = "https://dashscope.aliyuncs.com/compatible-mode/v1";
/** With no sign-in method chosen, it takes the first of these whose key is set. */
const KEYS = { openai: "OPENAI_API_KEY", gemini: "GEMINI_API_KEY", anthropic: "ANTHROPIC_API_KEY" };

/** Where a model is called: by an entry of `modelProviders`, or else by a variable. */
export interface Endpoint {
  family: Family;
  url: string;
  /** The file that decides it, if the shell does not. */
  file?: string;
  entry?: [provider: string, at: number];
  /** The entry's base URL as it is written, if it has one. */
  written?: unknown;
  variable: string;
  selected: boolean;
  responses: boolean;
}

function authOf({ setting, variable }: Settings): string | undefined {
  const chosen = setting("security", "auth", "selectedType").value;
  return chosen ? String(chosen) : Object.entries(KEYS).find(([, key]) => variable(key).value)?.[0];
}

export function endpointsOf(settings: Settings): { endpoints: Endpoint[]; faults: Fault[] } {
  const { setting, layers, variable, expand } = settings;
  const auth = authOf(settings);
  const active = PROTOCOLS[auth ?? ""];
  const model = setting("model", "name").value ?? variable(`${active?.family.toUpperCase()}_MODEL`).value;
  const chosenUrl = expand(setting("model", "baseUrl").value);
  const general = (name: string): Found =>
    variable(name).value ? variable(name) : setting("security", "auth", "baseUrl");

  const providers = uniq(layers("modelProviders").flatMap(({ value }) => Object.keys(asObject(value))));
  const endpoints = providers.flatMap((provider) => {
    const name = String(setting("providerProtocol", provider).value ?? provider);
    const protocol = PROTOCOLS[name];
    const { value, file } = setting("modelProviders", provider);
    return asArray(value).flatMap((item, at): Endpoint | [] => {
      const entry = asObject(item);
      // Images and voice are refused at any address but the service's own.
      if (!protocol || entry.imageOnly || entry.supportsImageGeneration || entry.voiceOnly || entry.realtimeOnly)
        return [];
      const url = expand(entry.baseUrl || general(protocol.variable).value) || protocol.usual;
      const selected = protocol === active && entry.id === model;
      const responses = name === "openai-responses" || entry.wireApi === "responses";
      return { ...protocol, url, file, entry: [provider, at], written: entry.baseUrl, selected, responses };
    });
  });
  if (active && !endpoints.some(({ selected }) => selected)) {
    const { value, file } = general(active.variable);
    const url = expand(value) || (auth === "openai" ? UNLISTED_URL : active.usual);
    endpoints.push({ ...active, url, file, selected: true, responses: auth === "openai-responses" });
  }
  const remedy = "Choose a provider with an API key, with /auth in Qwen Code.";
  return {
    // The one in use gets the plain prefix, and the only URL that keeps Alibaba's caching.
    endpoints: sortBy(endpoints, [({ selected, url }) => (selected ? Number(url !== chosenUrl) : 2)]),
    faults: auth && !active ? [goesPast("qwen-code", `"${auth}"`, "that sign-in uses another service", remedy)] : [],
  };
}

export type Routed = Endpoint & { value: string };

/** Gives each endpoint its address at Pith, unless Qwen Code would then work worse. */
export function routeEndpoints(route: Setup["route"], endpoints: Endpoint[], { variable }: Settings) {
  const routed: Routed[] = [];
  const faults = new Map<string, Fault>();
  const routeOnce = memoize((key: string) => route(...(JSON.parse(key) as [Family, string])));
  let caching: { url: string; value: string } | undefined;
  for (const endpoint of endpoints) {
    const { family, responses, file } = endpoint;
    const url = ownUrl(endpoint.url, file).replace(/\/$/, "");
    const host = URL.canParse(url) ? new URL(url).hostname : "";
    const caches =
      family === "openai" && !responses && (ALIBABA.test(host) || endpoint.url === variable(CACHING_URL).value);
    const past = (why: string, remedy: string) => faults.set(url, goesPast("qwen-code", url, why, remedy));
    if (ONLY_DIRECT[family]?.test(host)) {
      past(
        "at another address, Qwen Code would call it in a way that it may refuse",
        "Use another provider for Pith to see it.",
      );
    } else if (caches && caching && caching.url !== url) {
      past(
        "Qwen Code keeps Alibaba's prompt caching for only one address",
        "To swap them, choose its model and connect again.",
      );
    } else {
      // It adds /v1 to the address of the Responses API, if that lacks it.
      const upstream = responses ? `${url.replace(/\/v1$/, "")}/v1` : url;
      const value = routeOnce(JSON.stringify([family, upstream])) + (family === "openai" ? "/v1" : "");
      if (caches) caching = { url, value };
      routed.push({ ...endpoint, value });
    }
  }
  return { routed, faults: [...faults.values()], cachingUrl: caching?.value };
}
