import { z } from "zod";
import { providerFieldsSchema, providerSchema } from "../provider.ts";
import { dialectIdSchema } from "../record.ts";
import { nameSchema, routingFieldsSchema, routingViewSchema } from "../routing-combo.ts";
import { endpoint } from "./endpoint.ts";

const params = z.object({ id: z.string() });
const providers = { path: "/api/providers", access: "token" } as const;
const provider = { path: "/api/providers/:id", access: "token", params } as const;
/** `:id` may also be the name. */
const combo = { path: "/api/combos/:id", params } as const;

export const routingEndpoints = {
  listProviders: endpoint({
    ...providers,
    method: "GET",
    summary: "The default upstreams and the added providers, without their keys",
    response: z.object({ providers: z.array(providerSchema) }),
  }),
  createProvider: endpoint({
    ...providers,
    method: "POST",
    summary: "Add a provider",
    status: 201,
    body: providerFieldsSchema,
    response: providerSchema,
  }),
  updateProvider: endpoint({
    ...provider,
    method: "PUT",
    summary: "Replace a provider's URLs or its key",
    body: providerFieldsSchema.omit({ id: true }).partial(),
    response: providerSchema,
  }),
  deleteProvider: endpoint({
    ...provider,
    method: "DELETE",
    summary: "Delete a provider that no routing combo names, and its key",
    response: z.object({ ok: z.literal(true) }),
  }),
  testProvider: endpoint({
    ...provider,
    method: "POST",
    path: "/api/providers/:id/test",
    summary: "Ask each of a provider's URLs for its models, which costs nothing",
    response: z.object({
      results: z.array(
        z.object({
          dialect: dialectIdSchema,
          /** `unsure`: it answers, but has no list of models to check the URL and key by. */
          verdict: z.enum(["ok", "unsure", "failed"]),
          message: z.string(),
          models: z.array(z.string()),
        }),
      ),
    }),
  }),

  listRoutingCombos: endpoint({
    method: "GET",
    path: "/api/combos",
    summary: "The routing combos",
    access: "open",
    response: z.object({ combos: z.array(routingViewSchema) }),
  }),
  createRoutingCombo: endpoint({
    method: "POST",
    path: "/api/combos",
    summary: "Create a routing combo; giving it targets needs the token",
    access: "open",
    status: 201,
    /** `id` is also the name of a combo that has none. */
    body: routingFieldsSchema.extend({ id: nameSchema.optional() }),
    response: routingViewSchema,
  }),
  getRoutingCombo: endpoint({
    ...combo,
    method: "GET",
    summary: "One routing combo",
    access: "open",
    response: routingViewSchema,
  }),
  updateRoutingCombo: endpoint({
    ...combo,
    method: "PUT",
    summary: "Change a routing combo; its name, targets and isActive need the token",
    access: "open",
    body: routingFieldsSchema.loose(),
    response: routingViewSchema,
  }),
  deleteRoutingCombo: endpoint({
    ...combo,
    method: "DELETE",
    summary: "Delete a routing combo",
    access: "token",
    response: z.object({ success: z.literal(true) }),
  }),
};
