import { uniq } from "es-toolkit";
import { comboEndpoints as endpoints } from "../../../shared/api/combos.ts";
import { ApiError, invalidFields } from "../../../shared/api/errors.ts";
import type { ComboFields, CompressionCombo } from "../../../shared/combo.ts";
import { sameLanguage } from "../../compression/language.ts";
import { STYLE_LANGUAGES } from "../../compression/styles/texts.ts";
import type { Services } from "../services.ts";
import type { Api } from "./api.ts";

export function serveCombos(
  api: Api,
  { catalogs, combos, events, settings }: Pick<Services, "catalogs" | "combos" | "events" | "settings">,
): void {
  const { assignments } = combos;
  function announced<Result>(result: Result): Result {
    events.changed("combos");
    return result;
  }

  function usesOf({ id }: CompressionCombo): string[] {
    const { activeComboId, compressionComboId } = settings.compression;
    return [
      ...(activeComboId === id ? ["it is the active combo"] : []),
      ...(compressionComboId === id ? ["the setting compressionComboId names it"] : []),
      ...assignments
        .of(id)
        .map(({ routingComboId }) => `the routing combo "${assignments.resolve(routingComboId).name}" runs it`),
    ];
  }

  function inKnownLanguages<Fields extends Partial<ComboFields>>(fields: Fields): Fields {
    const known = uniq([...catalogs.packs().packs.map(({ language }) => language), ...STYLE_LANGUAGES]).sort();
    const unknown = fields.languagePacks?.find((language) => !known.some((other) => sameLanguage(other, language)));
    if (unknown === undefined) return fields;
    throw invalidFields([{ field: "languagePacks", message: `"${unknown}" is none of ${known.join(", ")}` }]);
  }

  api.serve(endpoints.listCombos, () => ({
    combos: combos.all(),
    uses: Object.fromEntries(combos.all().map((combo) => [combo.id, usesOf(combo)])),
  }));
  api.serve(endpoints.getCombo, ({ params }) => combos.get(params.id));
  api.serve(endpoints.createCombo, ({ body }) => announced(combos.create(inKnownLanguages(body))));
  api.serve(endpoints.updateCombo, ({ params, body }) => announced(combos.update(params.id, inKnownLanguages(body))));
  api.serve(endpoints.deleteCombo, ({ params }) => {
    const combo = combos.get(params.id);
    // OmniRoute's status for this.
    if (combo.isDefault)
      throw new ApiError(404, `"${combo.name}" is the default combo. Make another the default first.`);
    const uses = usesOf(combo);
    if (uses.length) throw new ApiError(409, `"${combo.name}" is in use: ${uses.join("; ")}.`);
    combos.delete(combo.id);
    return announced({ ok: true } as const);
  });

  api.serve(endpoints.getAssignments, ({ params }) => ({ assignments: assignments.of(combos.get(params.id).id) }));
  api.serve(endpoints.putAssignments, ({ params, body }) => {
    assignments.replace(combos.get(params.id).id, body.routingComboIds);
    return announced({ assignments: assignments.of(params.id) });
  });
}
