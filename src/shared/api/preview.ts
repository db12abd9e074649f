import { z } from "zod";
import { engineSavingSchema, requestRecordSchema, segmentViewSchema, skipSchema, stepSavingSchema } from "../record.ts";
import type { SettingsPatch } from "../settings/compression.ts";
import { engineIdSchema, MODES, modeSchema } from "../settings/modes.ts";
import { pipelineStepSchema } from "../settings/pipeline.ts";
import { endpoint } from "./endpoint.ts";
import { patchSchema } from "./settings.ts";

const previewBodySchema = z
  .object({
    messages: z
      .array(z.looseObject({ role: z.string(), content: z.union([z.string(), z.array(z.unknown())]).nullish() }))
      .min(1)
      .optional(),
    /** In place of `messages`: a whole request body in any dialect. */
    request: z.record(z.string(), z.unknown()).optional(),
    /** Or, with the token, one of the conversations that are still in memory. */
    conversation: z.string().optional(),
    /** The command behind tool messages that show no call. */
    command: z.string().optional(),
    mode: z.enum([...MODES, "caveman"]).default("stacked"),
    engineId: engineIdSchema.optional(),
    pipeline: z.array(z.union([engineIdSchema, pipelineStepSchema])).optional(),
    /** Laid over the default settings; the saved ones are not read. */
    config: patchSchema<SettingsPatch>().optional(),
  })
  .refine(({ messages, request, conversation }) => messages ?? request ?? conversation, {
    path: ["messages"],
    message: "is missing",
  });

export const previewEndpoints = {
  listPreviewable: endpoint({
    method: "GET",
    path: "/api/compression/preview/conversations",
    summary: "The last request of each conversation that is still in memory, newest first",
    access: "open",
    response: z.object({ requests: z.array(requestRecordSchema) }),
  }),
  preview: endpoint({
    method: "POST",
    path: "/api/compression/preview",
    summary: "Run messages through the pipeline without sending them",
    access: "open",
    body: previewBodySchema,
    response: z.object({
      original: z.string(),
      compressed: z.string(),
      originalTokens: z.number(),
      compressedTokens: z.number(),
      tokensSaved: z.number(),
      savingsPct: z.number(),
      techniquesUsed: z.array(z.string()),
      durationMs: z.number(),
      mode: modeSchema,
      engineBreakdown: z.array(engineSavingSchema),
      rulesApplied: z.array(z.string()),
      steps: z.array(stepSavingSchema),
      skips: z.array(skipSchema),
      segments: z.array(segmentViewSchema),
    }),
  }),
};
