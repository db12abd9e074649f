import { ApiError } from "../../../shared/api/errors.ts";
import { slmEndpoints } from "../../../shared/api/slm.ts";
import type { Services } from "../services.ts";
import type { Api } from "./api.ts";

const SAMPLE =
  "I have now had a look at the failing test, and it seems that the cause is really just a stale entry in the cache. " +
  "The function `loadCart` in src/cart/store.ts reads that entry first, and it does not check the expiry. " +
  "I think that the simplest thing would be to compare the two timestamps and then run all 42 of the tests again.";

export function serveSlm(
  api: Api,
  { settings, slm: { model, followSettings } }: Pick<Services, "settings" | "slm">,
): void {
  api.serve(slmEndpoints.testModel, async ({ body }) => {
    const { modelPath = settings.compression.ultra.modelPath, text = SAMPLE } = body ?? {};
    if (!modelPath) throw new ApiError(400, "Give a modelPath, or set ultra.modelPath.");
    try {
      // The files may have been replaced since they were loaded.
      await model.unload();
      const started = performance.now();
      await model.run(modelPath);
      const loaded = performance.now();
      const { texts, weightsPath } = await model.run(modelPath, [text], settings.compression.ultra.compressionRate);
      const [loadMs, runMs] = [Math.round(loaded - started), Math.round(performance.now() - loaded)];
      return { weightsPath, original: text, pruned: texts.join(""), loadMs, runMs };
    } catch (error) {
      throw new ApiError(422, `The model cannot be used: ${(error as Error).message}`);
    } finally {
      void followSettings();
    }
  });
}
