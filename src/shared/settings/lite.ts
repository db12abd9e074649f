import { z } from "zod";

export const liteConfigSchema = z.strictObject({
  compressToolResults: z.boolean().default(true),
});
