import { z } from "zod";
import { planViewSchema } from "./api/plan.ts";
import { dialectIdSchema } from "./record.ts";
import { engineIdSchema, MODES } from "./settings/modes.ts";

export const OVERRIDE_MODES = [...MODES, "cache-aware"] as const;
const overrideModeSchema = z.enum(OVERRIDE_MODES);
export type OverrideMode = z.infer<typeof overrideModeSchema>;

export const nameSchema = z
  .string()
  .trim()
  .regex(/^[\w /.[\]-]{1,100}$/, "must be up to 100 letters, digits, spaces or _ / . - [ ]");
const modelSchema = z
  .string()
  .trim()
  .regex(/^[!-~]{1,200}$/, "must be a model name, with no spaces")
  .refine((name) => !name.endsWith("/"), "must name a model after the slash");
/** Pith keeps `weight` and `connectionId`, and warns that they do nothing. */
const common = {
  id: z.string().optional(),
  weight: z.number().min(0).max(100).optional(),
  connectionId: z.string().nullish(),
};

const givenTargetSchema = z.union(
  [
    modelSchema,
    z.object({ ...common, kind: z.literal("combo-ref"), comboName: nameSchema }),
    z.object({
      ...common,
      kind: z.literal("model").optional(),
      model: modelSchema,
      provider: modelSchema.optional(),
      /** Null sends the whole of `model`, slashes and all, to the default upstream. */
      providerId: modelSchema.nullish(),
    }),
  ],
  { error: 'must be "provider/model", {model} or {kind: "combo-ref", comboName}' },
);
export type GivenTarget = z.infer<typeof givenTargetSchema>;

const targetSchema = z.discriminatedUnion("kind", [
  /** `model` is the whole `provider/model`. With no provider, it goes to the default upstream. */
  z.object({ ...common, kind: z.literal("model"), model: z.string(), providerId: z.string().nullish() }),
  z.object({ ...common, kind: z.literal("combo-ref"), comboName: z.string() }),
]);
export type ComboTarget = z.infer<typeof targetSchema>;

const enginesSchema = z.array(engineIdSchema).min(1).max(16);

/** How long a target that has another after it may take to begin its answer. */
export const timeoutSchema = z.int().min(1000).max(3_600_000);

const configSchema = z.looseObject({
  compressionMode: overrideModeSchema.optional(),
  /** The engines that mode `stacked` runs for this combo. */
  stackedPipelines: enginesSchema.optional(),
  timeoutMs: timeoutSchema.optional(),
  auto: z.looseObject({ outputMode: z.string().optional(), modePack: z.string().optional() }).optional(),
});

export const routingFieldsSchema = z
  .object({
    name: nameSchema,
    description: z.string().max(1000),
    models: z.array(givenTargetSchema).max(50),
    strategy: z.string().trim().min(1).max(50),
    config: configSchema,
    isActive: z.boolean(),
    /** An empty string or null goes back to the global plan. */
    compressionOverride: z.union(
      [
        z.enum([...OVERRIDE_MODES, ""]).nullable(),
        z.object({ mode: overrideModeSchema, stackedPipelines: enginesSchema.optional() }),
      ],
      { error: `must be "", one of ${OVERRIDE_MODES.join(", ")}, or {mode, stackedPipelines} with known engines` },
    ),
    /** Another name for a mode given as `compressionOverride`. */
    compressionMode: z.enum([...OVERRIDE_MODES, ""]).nullable(),
  })
  .partial();
export type RoutingFields = z.infer<typeof routingFieldsSchema>;

const routingComboSchema = z.object({
  id: z.string(),
  name: z.string(),
  description: z.string(),
  models: z.array(targetSchema),
  strategy: z.string(),
  config: configSchema,
  isActive: z.boolean(),
  createdAt: z.string(),
  updatedAt: z.string(),
});
/** A name that clients send as the model, and the targets to try for it in order. */
export type RoutingCombo = z.infer<typeof routingComboSchema>;

export const routingViewSchema = routingComboSchema.extend({
  /** The mode that the combo asks for, wherever that was set. An assigned compression combo outranks it. */
  mode: overrideModeSchema.nullable(),
  compressionComboId: z.string().nullable(),
  /** Those that at least one target speaks. */
  dialects: z.array(dialectIdSchema),
  warnings: z.array(z.string()),
  /** The names of the other combos that have it as a target. */
  usedBy: z.array(z.string()),
  /** What its requests run. */
  plan: planViewSchema,
});
export type RoutingView = z.infer<typeof routingViewSchema>;

/** A model as its provider knows it. With no provider, that is the default upstream. */
export interface ModelAt {
  providerId?: string;
  model: string;
}

export const modelAt = ({ providerId, model }: Extract<ComboTarget, { kind: "model" }>): ModelAt =>
  providerId ? splitModel(model) : { model };

/** `groq/openai/gpt-oss` is the model `openai/gpt-oss` at the provider `groq`. */
export function splitModel(name: string): ModelAt {
  const slash = name.indexOf("/");
  return slash > 0 ? { providerId: name.slice(0, slash), model: name.slice(slash + 1) } : { model: name };
}
