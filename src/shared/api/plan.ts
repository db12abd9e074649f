import { z } from "zod";
import { engineIdSchema, modeSchema, PLAN_SOURCES } from "../settings/modes.ts";
import { pipelineStepSchema } from "../settings/pipeline.ts";
import { endpoint } from "./endpoint.ts";

const planViewSchema = z.object({
  mode: modeSchema,
  source: z.enum(PLAN_SOURCES),
  label: z.string(),
  /** The mode that is selected, unless a combo or saved engines run. */
  picked: modeSchema.nullable(),
  comboId: z.string().nullable(),
  watchOnly: z.boolean(),
  pipeline: z.array(pipelineStepSchema),
  /** What is done, in order. */
  steps: z.array(z.object({ engine: engineIdSchema, technique: z.string(), does: z.string() })),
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
