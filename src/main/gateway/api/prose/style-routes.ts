import { mapValues, zipObject } from "es-toolkit";
import { proseEndpoints } from "../../../../shared/api/prose.ts";
import { chosenStyles } from "../../../../shared/settings/styles.ts";
import { styleBlock, styleLanguage } from "../../../compression/styles/block.ts";
import { OUTPUT_STYLE_CATALOG } from "../../../compression/styles/catalog.ts";
import { STYLE_LANGUAGES, styleTexts } from "../../../compression/styles/texts.ts";
import type { Services } from "../../services.ts";
import type { Api } from "../api.ts";

export function serveStyles(api: Api, services: Pick<Services, "runners" | "settings">): void {
  api.serve(proseEndpoints.outputStyles, async ({ query }) => {
    const settings = services.settings.compression;
    const { language, styles } = styleTexts(query.language ?? styleLanguage(settings, ""));
    const chosen = chosenStyles(settings);
    const block = styleBlock(chosen, language);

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
      chosen,
      block: block ? costed(block) : null,
    };
  });
}
