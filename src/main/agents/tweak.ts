import { z } from "zod";
import { fileUndoSchema } from "./config/undo.ts";

/** A piece of advice that the user has applied to an agent's settings. This is a stored format. */
export const tweakSchema = z.object({
  id: z.string(),
  title: z.string(),
  at: z.number(),
  files: z.array(fileUndoSchema),
  /** The kinds of call that it bears on. */
  kinds: z.array(z.string()),
  /** Digests of the only projects and models that it bears on, if it does not on all. */
  projects: z.array(z.string()).optional(),
  models: z.array(z.string()).optional(),
  /** The tools that it takes out, each with its size in o200k. */
  tools: z.array(z.tuple([z.string(), z.number()])).default([]),
  lifetime: z.enum(["5m", "1h"]).optional(),
});
export type Tweak = z.infer<typeof tweakSchema>;
