import { sumBy } from "es-toolkit";
import { DEFAULT_SETTINGS, type Settings } from "../../shared/settings/compression.ts";
import type { Mode } from "../../shared/settings/modes.ts";
import { Measurer } from "../accounting/measure.ts";
import { countTokens } from "../accounting/tokenizer.ts";
import { loadBuiltinFilters } from "../catalog/builtin-filters.ts";
import { loadBuiltinPacks } from "../catalog/rule-packs.ts";
import { planOfMode } from "../compression/plan.ts";
import { runJob } from "../compression/run-job.ts";
import { sentText } from "../compression/segment.ts";
import { prepareAlone } from "../conversation/alone.ts";
import type { Runners } from "../conversation/turn.ts";
import type { JsonObject } from "../dialects/json.ts";
import { applyEdits } from "../dialects/splice.ts";
import { editsOf } from "../dialects/write.ts";
import type { Question, Wire } from "./request.ts";

export interface Shortened {
  body: JsonObject;
  /** What the model can read before the last message. */
  context: string;
  tokens: number;
}

const runners: Runners = {
  measurer: new Measurer(async (texts) => texts.map(countTokens)),
  shorten: async (job) => runJob(job),
};

/** The request as the gateway would send it on first seeing it in this mode. */
export async function shortenQuestion(
  question: Question,
  wire: Wire,
  mode: Mode,
  settings: Settings = DEFAULT_SETTINGS,
): Promise<Shortened> {
  const body = wire.body(question);
  const prompt = wire.dialect.read(body);
  if (!prompt) throw new Error("The question is not a request of its dialect.");
  const catalog = { filters: loadBuiltinFilters(), packs: loadBuiltinPacks() };
  const plan = planOfMode(mode, "default", settings);
  const { sent, notes } = (await prepareAlone({ prompt, plan, catalog, model: "" }, runners)).prepared;
  const instructions = notes.styles?.text;
  const edits = editsOf(wire.dialect, body, prompt, { sent, instructions, thinkingFrom: 0 });
  return {
    body: JSON.parse(applyEdits(Buffer.from(JSON.stringify(body)), edits).toString()),
    context: sent.slice(0, -1).map(sentText).join("\n"),
    tokens: sumBy(await runners.measurer.segments(sent), ({ after }) => after) + countTokens(instructions ?? ""),
  };
}
