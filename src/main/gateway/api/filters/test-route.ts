import { filterEndpoints as endpoints } from "../../../../shared/api/filters.ts";
import { DEFAULT_SETTINGS } from "../../../../shared/settings/compression.ts";
import { applyPatch } from "../../../../shared/settings/merge.ts";
import { detectionOf, recognise } from "../../../compression/engines/rtk/detect.ts";
import type { Item } from "../../../prompt/item.ts";
import type { Passage } from "../../../reading/passage.ts";
import type { Services } from "../../services.ts";
import type { Api } from "../api.ts";

/** It prints nothing, so the filter is chosen by the output alone. */
const SILENT_COMMAND = "cd .";

/** The tester: the text goes through the pipeline as an agent's shell result would. */
export function serveTester(api: Api, services: Pick<Services, "catalogs" | "runners" | "settings">): void {
  const { catalogs, runners } = services;
  api.serve(endpoints.testFilters, async ({ body: { text, command, config = {}, project } }) => {
    const { lite, neverShorten } = services.settings.compression;
    const { settings } = applyPatch(DEFAULT_SETTINGS, { lite, neverShorten, rtkConfig: config });
    const filters = await catalogs.filters.inForce(project);
    const given = command?.trim();
    const call = { id: "test", name: "Bash", input: { command: given || SILENT_COMMAND } };
    const item: Item = { role: "tool", text, turn: 1, call };
    const [outcome] = await runners.shorten({
      prompt: [{ item }],
      indexes: [0],
      pipeline: [{ engine: "rtk" }],
      settings,
      catalog: { filters, packs: [] },
      cacheMarked: false,
    });
    const { form, origin, skips = [] } = outcome ?? {};
    const passage: Passage = { kind: "shell", commands: [], ...(given ? origin : {}), text };
    const [measured] = await runners.measurer.items([{ item, form }]);
    const changes = form?.changes ?? [];
    return {
      detection: detectionOf(passage, recognise(passage, filters)),
      text: form?.text ?? text,
      compressed: Boolean(form),
      originalTokens: measured?.before ?? 0,
      compressedTokens: measured?.after ?? 0,
      techniquesUsed: changes.map(({ technique }) => technique),
      rulesApplied: changes.flatMap(({ rules = [] }) => rules),
      skippedReasons: skips.map(({ step, reason }) => `${step}: ${reason}`),
    };
  });
}
