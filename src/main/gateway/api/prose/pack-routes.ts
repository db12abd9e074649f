import { uniq, uniqWith } from "es-toolkit";
import { ApiError } from "../../../../shared/api/errors.ts";
import { proseEndpoints, type RuleSummary } from "../../../../shared/api/prose.ts";
import { applyRule } from "../../../compression/engines/caveman/apply-rule.ts";
import { intensitiesOf, rulesOf } from "../../../compression/engines/caveman/rules.ts";
import { sameLanguage } from "../../../compression/language.ts";
import type { Services } from "../../services.ts";
import type { Api } from "../api.ts";

function summarise(compiled: ReturnType<typeof rulesOf>[number]): RuleSummary {
  const { rule, source } = compiled;
  const { name, context, category, minIntensity, description, example: before } = rule;
  // A user's pattern may backtrack, and this thread relays streams.
  const example = before && source === "builtin" ? { before, after: applyRule(before, compiled) } : undefined;
  return { name, context, category, minIntensity, intensities: intensitiesOf(rule), description, source, example };
}

export function servePacks(api: Api, { catalogs }: Pick<Services, "catalogs">): void {
  api.serve(proseEndpoints.languagePacks, () => {
    const { packs, diagnostics } = catalogs.packs();
    const languages = uniqWith(
      packs.map(({ language }) => language),
      sameLanguage,
    ).sort();
    const summaries = languages.map((language) => ({
      language,
      categories: uniq(packs.filter((pack) => sameLanguage(pack.language, language)).map(({ category }) => category)),
      ruleCount: rulesOf(packs, language).length,
    }));
    return { languages, packs: summaries, folder: catalogs.packFolder, diagnostics };
  });

  api.serve(proseEndpoints.rules, ({ query: { language } }) => {
    const { packs } = catalogs.packs();
    if (!packs.some((pack) => sameLanguage(pack.language, language))) {
      throw new ApiError(404, `There is no rule pack for "${language}".`);
    }
    return { rules: rulesOf(packs, language).map(summarise) };
  });
}
