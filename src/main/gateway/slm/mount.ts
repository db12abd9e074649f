import { ApiError } from "../../../shared/api/errors.ts";
import { slmEndpoints } from "../../../shared/api/slm.ts";
import type { Runners } from "../../conversation/turn.ts";
import { ProseModel } from "../../slm/prose-model.ts";
import type { Core } from "../core.ts";

const SAMPLE =
  "I have now had a look at the failing test, and it seems that the cause is really just a stale entry in the cache. " +
  "The function `loadCart` in src/cart/store.ts reads that entry first, and it does not check the expiry. " +
  "I think that the simplest thing would be to compare the two timestamps and then run all 42 of the tests again.";

export function mountSlm({ api, events, hooks, log, settings }: Core): Runners["pruneProse"] {
  const model = new ProseModel();

  async function followSettings() {
    const { ultra, ultraSlmPrewarm } = settings.compression;
    try {
      await model.unload(ultra.modelPath);
      if (ultraSlmPrewarm && ultra.modelPath) await model.run(ultra.modelPath);
    } catch (err) {
      log.warn({ err }, "Ultra's model could not be loaded ahead of use");
    }
  }
  hooks.listening.push(() => void followSettings());
  events.listen((event) => event.type === "changed" && event.subject === "settings" && void followSettings());
  hooks.close.push(() => model.unload());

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

  return async (texts, config) => {
    // A pipeline step or a preview can name a path without the token, so only the saved one is ever opened.
    const { modelPath } = settings.compression.ultra;
    if (config.modelPath && config.modelPath !== modelPath) throw new Error("only the saved ultra.modelPath is loaded");
    return model.prune(texts, { ...config, modelPath });
  };
}
