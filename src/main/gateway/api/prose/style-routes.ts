import { mapValues, zipObject } from "es-toolkit";
import { proseEndpoints } from "../../../../shared/api/prose.ts";
import { chosenStyles } from "../../../../shared/settings/styles.ts";
import { styleBlock, styleLanguage } from "../../../compression/styles/block.ts";
import { OUTPUT_STYLE_CATALOG } from "../../../compression/styles/catalog.ts";
import { STYLE_LANGUAGES, styleTexts } from "../../../compression/styles/texts.ts";
import { makePlan } from "../../../plan/plan.ts";
import type { Services } from "../../services.ts";
import type { Api } from "../api.ts";

export function serveStyles(api: Api, services: Pick<Services, "combos" | "runners" | "settings">): void {
  api.serve(proseEndpoints.outputStyles, async ({ query }) => {
    const settings = services.settings.compression;
    const { language, styles } = styleTexts(query.language ?? styleLanguage(settings, ""));
    const sent = chosenStyles(makePlan({ settings, combos: services.combos.all() }).settings);
    const block = styleBlock(sent, language);

    const texts = [block ?? "", ...Object.values(styles).flatMap((levels) => Object.values(levels ?? {}))];
    const tokens = zipObject(texts, await services.runners.measurer.fixtures(texts));
    const costed = (text: string) => ({ text, tokens: tokens[text] ?? 0 });
    return {
      language,
      languages: [...STYLE_LANGUAGES],
      styles: OUTPUT_STYLE_CATALOG.flatMap(({ id, name, description }) => {
        const levels = styles[id];
        return levels ? [{ id, name, description, levels: mapValues(levels, costed) }] : [];
      }),
      chosen: chosenStyles(settings),
      block: block ? costed(block) : null,
    };
  });
}
