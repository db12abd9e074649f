import { filterEndpoints as endpoints } from "../../../shared/api/filters.ts";
import { DEFAULT_SETTINGS } from "../../../shared/settings/compression.ts";
import { applyPatch } from "../../../shared/settings/merge.ts";
import { detectionOf, recognise } from "../../compression/engines/rtk/detect.ts";
import type { Passage } from "../../compression/reading/passage.ts";
import type { Segment } from "../../compression/segment.ts";
import type { Core } from "../core.ts";
import type { RawOutput } from "./raw-output.ts";
import type { FilterSources } from "./sources.ts";

/** It prints nothing, so the filter is chosen by the output alone. */
const SILENT_COMMAND = "cd .";

/** The tester: the text goes through the pipeline as an agent's shell result would. */
export function serveTester(core: Core, sources: FilterSources, rawOutput: RawOutput): void {
  core.api.serve(endpoints.testFilters, async ({ body: { text, command, config = {}, project } }, { authorized }) => {
    const { lite, neverShorten } = core.settings.compression;
    const { settings } = applyPatch(DEFAULT_SETTINGS, { lite, neverShorten, rtkConfig: config });
    const filters = await sources.inForce(project);
    const given = command?.trim();
    const call = { id: "test", name: "Bash", input: { command: given || SILENT_COMMAND } };
    const segment: Segment = { role: "tool", text, turn: 1, call };
    const [outcome] = await core.shorten({
      prompt: [{ segment }],
      indexes: [0],
      pipeline: [{ engine: "rtk" }],
      settings,
      catalog: { filters, packs: [] },
      cacheMarked: false,
    });
    const { form, origin, skips = [] } = outcome ?? {};
    const passage: Passage = { kind: "shell", commands: [], ...(given ? origin : {}), text };
    const [originalTokens = 0, compressedTokens = originalTokens] = await core.countTokens(
      form ? [text, form.text] : [text],
    );
    const changes = form?.changes ?? [];
    // Only the user may have text written to disk that their saved settings would not keep.
    const saved = core.settings.compression.rtkConfig;
    const retention =
      authorized || saved.rawOutputRetention !== "never" ? settings.rtkConfig.rawOutputRetention : "never";
    const pointers = form ? await rawOutput.keep([segment], retention) : [];
    return {
      detection: detectionOf(passage, recognise(passage, filters)),
      text: form?.text ?? text,
      compressed: Boolean(form),
      originalTokens,
      compressedTokens,
      techniquesUsed: changes.map(({ technique }) => technique),
      rulesApplied: changes.flatMap(({ rules = [] }) => rules),
      skippedReasons: skips.map(({ step, reason }) => `${step}: ${reason}`),
      ...(pointers.length > 0 && { rawOutputPointers: pointers }),
    };
  });
}
