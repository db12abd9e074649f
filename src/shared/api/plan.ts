import { z } from "zod";
import { styleChoiceSchema } from "../settings/compression.ts";
import { engineIdSchema, levelSchema, modeSchema, PLAN_SOURCES } from "../settings/modes.ts";
import { pipelineStepSchema } from "../settings/pipeline.ts";
import { rtkIntensitySchema } from "../settings/rtk.ts";
import { endpoint } from "./endpoint.ts";

const turns = z.number();

/** Null if the engine does not run. `fixed`: its step sets the intensity, so the saved one does not count. */
const engineRun = <Intensity extends z.ZodType>(intensity: Intensity) =>
  z.object({ intensity, fixed: z.boolean() }).nullable();

export const planViewSchema = z.object({
  mode: modeSchema,
  source: z.enum(PLAN_SOURCES),
  label: z.string(),
  /** The mode that is selected, unless a combo or saved engines run. */
  picked: modeSchema.nullable(),
  comboId: z.string().nullable(),
  /** The combo whose steps run. */
  comboName: z.string().nullable(),
  watchOnly: z.boolean(),
  pipeline: z.array(pipelineStepSchema),
  /** What is done, in order. */
  steps: z.array(z.object({ engine: engineIdSchema, technique: z.string(), does: z.string() })),
  rtk: engineRun(rtkIntensitySchema),
  caveman: engineRun(levelSchema),
  /** What a conversation that begins now gets. `added`: by a combo, and not by the saved styles. */
  styles: z.array(styleChoiceSchema.extend({ added: z.boolean() })),
  aging: z
    .object({
      level: z.enum(["balanced", "aggressive", "ultra"]),
      /** For how long each kind of result stays whole. Null if summaries are off. */
      turns: z
        .object({ spent: turns, open: turns, read: turns, mentioned: turns, named: turns, working: turns })
        .nullable(),
    })
    .nullable(),
  /** What a large prompt runs instead. Null if auto-trigger is off, outranked, or replaced by the budget. */
  autoTrigger: z.object({ mode: modeSchema, tokens: z.number() }).nullable(),
});
export type PlanView = z.infer<typeof planViewSchema>;

export const planEndpoints = {
  getPlan: endpoint({
    method: "GET",
    path: "/api/compression/plan",
    summary: "What a request would run: by default, for an agent or a project, or in a mode",
    access: "open",
    query: z.object({ agent: z.string().optional(), project: z.string().optional(), mode: modeSchema.optional() }),
    response: planViewSchema,
  }),
};
