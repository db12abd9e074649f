import { z } from "zod";
import { levelSchema } from "./settings/modes.ts";
import { pipelineStepSchema } from "./settings/pipeline.ts";

/** The request header chooses a combo by name or id, and gives these words a meaning of their own. */
const selectable = (text: z.ZodString) =>
  text.refine((value) => !/^(off$|default$|engine:)/i.test(value), "is reserved by the x-omniroute-compression header");

export const comboFieldsSchema = z.strictObject({
  name: selectable(z.string().trim().min(1).max(120)),
  description: z.string().max(1000),
  pipeline: z.array(pipelineStepSchema).min(1).max(16),
  languagePacks: z.array(z.string().trim().min(1).max(35)).max(100),
  outputMode: z.boolean(),
  outputModeIntensity: levelSchema,
  isDefault: z.boolean(),
});
export type ComboFields = z.infer<typeof comboFieldsSchema>;

export const compressionComboSchema = comboFieldsSchema.extend({
  id: selectable(z.string().regex(/^\w[\w.-]{0,99}$/, "must be up to 100 letters, digits, dots or dashes")),
  createdAt: z.string(),
  updatedAt: z.string(),
});
/** A named pipeline. */
export type CompressionCombo = z.infer<typeof compressionComboSchema>;

export const assignmentSchema = z.object({
  id: z.string(),
  compressionComboId: z.string(),
  /** A routing combo's id or name. */
  routingComboId: z.string(),
  createdAt: z.string(),
});
export type Assignment = z.infer<typeof assignmentSchema>;
