import { DIALECT_GUIDE, dialectsOf } from "../../shared/provider.ts";
import type { DialectId } from "../../shared/record.ts";
import type { ModelAt } from "../../shared/routing-combo.ts";
import type { Family } from "../dialects/dialect.ts";
import { foreignHeaders } from "./credentials.ts";
import { missingKey, type Providers } from "./providers.ts";
import type { RouteRequest, Target } from "./router.ts";

export const DIALECTS_OF_FAMILY: Record<Family, DialectId[]> = {
  anthropic: ["anthropic"],
  openai: ["openai-responses", "openai-chat"],
  gemini: ["gemini"],
};

/** Where `provider/model` sends this request, or in words why it cannot. */
export function targetFor(
  { providerId, model }: ModelAt,
  request: RouteRequest,
  providers: Providers,
): Target | string {
  const name = `${providerId}/${model}`;
  const { direct } = request;
  // The client's own credentials go only here: to the default upstream of its own dialect.
  if (!providerId || providerId === request.family) return { ...direct, model };
  const provider = providers.find(providerId);
  if (!provider) return `${name}: no provider is named "${providerId}"`;

  const wanted = request.dialect ? [request.dialect] : DIALECTS_OF_FAMILY[request.family];
  const dialect = wanted.find((id) => provider.urls[id]);
  const baseUrl = dialect && provider.urls[dialect];
  if (!dialect || !baseUrl) return `${name}: it speaks ${labelsOf(dialectsOf(provider))}, not ${labelsOf(wanted)}`;
  const fault = missingKey(provider);
  if (fault) return `${name}: ${fault}`;
  const headers = foreignHeaders(direct.headers, dialect, providers.keyOf(providerId));
  return { provider: providerId, baseUrl, model, headers, foreign: true };
}

const labelsOf = (dialects: DialectId[]) => dialects.map((id) => DIALECT_GUIDE[id].label).join(" and ");
