import { z } from "zod";
import { PLAINLY } from "../plain-errors.ts";
import { aggressiveConfigSchema, ultraConfigSchema } from "./aging.ts";
import { cavemanConfigSchema } from "./caveman.ts";
import { levelSchema } from "./modes.ts";
import { rtkConfigSchema, rtkIntensitySchema } from "./rtk.ts";

/** A partial settings block. It is checked against the block but kept as given, without the defaults. */
const overrideOf = (block: z.ZodType) =>
  z
    .record(z.string(), z.unknown())
    .superRefine((config, context) => {
      for (const { path, message } of block.safeParse(config, PLAINLY).error?.issues ?? []) {
        context.addIssue({ code: "custom", path, message });
      }
    })
    .optional();

const stepOf = <Engine extends string, Intensity extends z.ZodType>(
  engine: Engine,
  intensity: Intensity,
  block: z.ZodType,
) => z.strictObject({ engine: z.literal(engine), intensity: intensity.optional(), config: overrideOf(block) });

export const pipelineStepSchema = z.discriminatedUnion("engine", [
  stepOf("lite", z.enum(["lite"]), z.strictObject({})),
  stepOf("rtk", rtkIntensitySchema, rtkConfigSchema),
  stepOf("caveman", levelSchema, cavemanConfigSchema),
  stepOf("balanced", z.enum(["standard"]), z.strictObject({})),
  stepOf("aggressive", z.enum(["standard", "ultra"]), aggressiveConfigSchema),
  stepOf("ultra", z.enum(["ultra"]), ultraConfigSchema),
]);
export type PipelineStep = z.infer<typeof pipelineStepSchema>;

export const DEFAULT_PIPELINE: PipelineStep[] = [
  { engine: "rtk", intensity: "standard" },
  { engine: "caveman", intensity: "full" },
];
