import type { Environment } from "../environment.ts";
import type { Runners } from "../turn/turn.ts";
import { ProseModel } from "./prose-model.ts";

/** The classifier that the settings name. */
export function savedModelOf({ events, log, settings }: Pick<Environment, "events" | "log" | "settings">) {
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
  events.listen((event) => event.type === "changed" && event.subject === "settings" && void followSettings());

  const prune: NonNullable<Runners["pruneProse"]> = async (texts, config) => {
    // A pipeline step or a preview can name a path without the token, so only the saved one is ever opened.
    const { modelPath } = settings.compression.ultra;
    if (config.modelPath && config.modelPath !== modelPath) throw new Error("only the saved ultra.modelPath is loaded");
    return model.prune(texts, { ...config, modelPath });
  };
  return { model, followSettings, prune };
}
