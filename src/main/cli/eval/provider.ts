import { setTimeout as sleep } from "node:timers/promises";
import { PROVIDER_PRESETS } from "../../../shared/provider.ts";
import { asObject, asString, type JsonObject, parseJson } from "../../dialects/json.ts";
import type { Provider } from "../../eval/models.ts";
import { ANTHROPIC_WIRE, CHAT_WIRE } from "../../eval/request.ts";
import { foreignHeaders } from "../../routing/credentials.ts";
import type { Upstream } from "../../routing/upstream.ts";
import { EXIT, ExitError } from "../output.ts";

const TIMEOUT_MS = 300_000;
const RETRIES = 3;
const MAX_WAIT_SECONDS = 60;
const MAX_ERROR_CHARS = 200;

/** Any other server that speaks Chat Completions. */
const CUSTOM: (typeof PROVIDER_PRESETS)[number] = { id: "custom", label: "Custom", urls: {} };
const PROVIDERS = new Map([...PROVIDER_PRESETS, CUSTOM].map((preset) => [preset.id.replace(/-api$/, ""), preset]));

export interface ProviderChoice {
  provider: string;
  baseUrl?: string;
  keyEnv?: string;
}

function resolveChoice({ provider, baseUrl, keyEnv }: ProviderChoice) {
  const preset = PROVIDERS.get(provider);
  if (!preset) throw new ExitError(EXIT.usage, `The provider must be one of ${[...PROVIDERS.keys()].join(", ")}.`);
  const wire = provider === "anthropic" ? ANTHROPIC_WIRE : CHAT_WIRE;
  const base = baseUrl ?? preset.urls[wire.dialect.id];
  if (!base) throw new ExitError(EXIT.usage, "A custom provider needs --base-url.");
  // The message must not repeat a key that was given here by mistake.
  if (keyEnv && !/^[A-Z_][A-Z\d_]*$/.test(keyEnv)) {
    throw new ExitError(EXIT.usage, "--key-env takes the name of a variable, in capitals, and not the key.");
  }
  const variable = keyEnv ?? preset.keyEnv;
  const key = variable ? process.env[variable]?.trim() : undefined;
  if (variable && !key) throw new ExitError(EXIT.usage, `Set ${variable} to the provider's key.`);
  return { wire, url: base + wire.path, key };
}

/** The provider that the flags name, reached directly and not through a gateway. */
export function providerOf(choice: ProviderChoice, upstream: Upstream): Provider {
  const { wire, url, key } = resolveChoice(choice);
  const version = wire === ANTHROPIC_WIRE && { "anthropic-version": "2023-06-01" };
  const headers = foreignHeaders({ "content-type": "application/json", ...version }, wire.dialect.id, key);
  // OpenAI's reasoning models refuse the older name, which is the only one that some other servers know.
  const limitField = choice.provider === "openai" ? "max_completion_tokens" : "max_tokens";

  async function post(request: JsonObject, maxTokens: number): Promise<JsonObject> {
    const body = Buffer.from(JSON.stringify({ ...request, [limitField]: maxTokens }));
    for (let attempt = 0; ; attempt++) {
      const signal = AbortSignal.timeout(TIMEOUT_MS);
      const response = await upstream.send({ method: "POST", url, headers, body, signal });
      const { statusCode } = response;
      const parsed = parseJson(await response.body.text());
      const answer = asObject(parsed);
      if (statusCode === 200 && parsed) return answer;
      if (statusCode === 200) throw new Error(`${url} did not answer with JSON. Check --base-url.`);
      if (attempt === RETRIES || (statusCode !== 429 && statusCode < 500)) {
        const message = asString(asObject(answer.error).message);
        const cause = (key ? message.replaceAll(key, "…") : message).slice(0, MAX_ERROR_CHARS);
        throw new Error(`The provider answered ${statusCode}${cause ? `: ${cause}` : "."}`);
      }
      const asked = Number(response.headers["retry-after"]);
      await sleep(1000 * Math.min(asked >= 0 ? asked : 2 ** attempt, MAX_WAIT_SECONDS));
    }
  }
  return { wire, post };
}
