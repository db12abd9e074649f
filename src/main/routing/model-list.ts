import type { RoutingCombo } from "../../shared/routing-combo.ts";
import type { Family } from "../dialects/dialect.ts";
import { asArray, asObject, asString } from "../dialects/json.ts";

const ENTRY: Record<Family, (combo: RoutingCombo) => object> = {
  anthropic: ({ name, createdAt }) => ({ type: "model", id: name, display_name: name, created_at: createdAt }),
  openai: ({ name, createdAt }) => ({
    id: name,
    object: "model",
    created: Math.floor(Date.parse(createdAt) / 1000),
    owned_by: "pith",
  }),
  gemini: ({ name }) => ({
    name: `models/${name}`,
    displayName: name,
    supportedGenerationMethods: ["generateContent"],
  }),
};

const EMPTY_LIST: Record<Family, object> = {
  anthropic: { has_more: false, first_id: null, last_id: null },
  openai: { object: "list" },
  gemini: {},
};

/** The upstream's list with the combos after its last page, or the combos alone if it gave no list. */
export function withCombos(family: Family, listed: unknown, combos: readonly RoutingCombo[]): object {
  const page = asObject(listed);
  const field = family === "gemini" ? "models" : "data";
  const entries = combos.map(ENTRY[family]);
  if (!Array.isArray(page.data ?? page.models)) return { ...EMPTY_LIST[family], [field]: entries };
  // Codex's catalogue describes each model in ways that Pith cannot know of a combo.
  if (page.has_more || page.nextPageToken || !page[field]) return page;
  return { ...page, [field]: asArray(page[field]).concat(entries) };
}

/** Undefined if this is no list of models. */
export function modelNames(listed: unknown): string[] | undefined {
  const { data, models } = asObject(listed);
  const entries = data ?? models;
  if (!Array.isArray(entries)) return undefined;
  return entries.map(asObject).map(({ id, name }) => asString(id ?? name).replace(/^models\//, ""));
}
