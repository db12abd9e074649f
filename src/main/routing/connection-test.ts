import type { OutputOf } from "../../shared/api/endpoints.ts";
import { dialectsOf, type Provider } from "../../shared/provider.ts";
import type { DialectId } from "../../shared/record.ts";
import { parseJson } from "../dialects/json.ts";
import { foreignHeaders } from "./credentials.ts";
import { modelNames } from "./model-list.ts";
import { missingKey } from "./providers.ts";
import type { Upstream } from "./upstream.ts";

const TIMEOUT_MS = 10_000;

const MODELS_PATH: Record<DialectId, string> = {
  anthropic: "/v1/models",
  "openai-chat": "/models",
  "openai-responses": "/models",
  gemini: "/v1beta/models",
};

type Result = OutputOf<"testProvider">["results"][number];
type Finding = Omit<Result, "dialect" | "models"> & { models?: string[] };

/** A provider's error text is never passed on, because it may quote the key. */
export function testConnection(upstream: Upstream, provider: Provider, key?: string): Promise<Result[]> {
  async function probe(dialect: DialectId): Promise<Finding> {
    const fault = missingKey(provider);
    if (fault) return { verdict: "failed", message: `Not tried: ${fault}.` };
    const { statusCode, body } = await upstream.send({
      method: "GET",
      url: provider.urls[dialect] + MODELS_PATH[dialect],
      headers: foreignHeaders(dialect === "anthropic" ? { "anthropic-version": "2023-06-01" } : {}, dialect, key),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    return findingOf(statusCode, modelNames(await body.text().then(parseJson, () => undefined)), provider);
  }
  return Promise.all(
    dialectsOf(provider).map(async (dialect) => ({
      dialect,
      models: [],
      ...(await probe(dialect).catch(({ message }: Error): Finding => ({ verdict: "failed", message }))),
    })),
  );
}

function findingOf(status: number, models: string[] | undefined, { builtIn, hasKey }: Provider): Finding {
  if (status === 200 && models) {
    const message = `Connected. It lists ${models.length} model${models.length === 1 ? "" : "s"}.`;
    return { verdict: "ok", message, models };
  }
  if (status === 401 || status === 403) {
    if (builtIn) return { verdict: "ok", message: "Reached. It asks for a key, which your agent sends." };
    return { verdict: "failed", message: `${hasKey ? "It refused the key" : "It needs a key"} (${status}).` };
  }
  if ([200, 404, 405].includes(status)) {
    return { verdict: "unsure", message: `Reached, but it lists no models here (${status}). Check the URL's path.` };
  }
  const cause = status === 508 ? "The URL leads back to Pith itself" : "It answered with an error";
  return { verdict: "failed", message: `${cause} (${status}).` };
}
