import { z } from "zod";
import { endpoint } from "./endpoint.ts";

export const slmEndpoints = {
  testModel: endpoint({
    method: "POST",
    path: "/api/compression/slm/test",
    summary: "Load Ultra's model afresh and prune a text with it; by default the saved model and a sample",
    access: "token",
    body: z
      .strictObject({ modelPath: z.string().min(1).optional(), text: z.string().min(1).max(20_000).optional() })
      .optional(),
    response: z.object({
      weightsPath: z.string(),
      original: z.string(),
      pruned: z.string(),
      loadMs: z.number(),
      runMs: z.number(),
    }),
  }),
};
