import { sumBy } from "es-toolkit";
import { DEFAULT_SETTINGS, type Settings } from "../../shared/settings/compression.ts";
import type { Mode } from "../../shared/settings/modes.ts";
import { countTokens } from "../accounting/tokenizer.ts";
import { builtinCatalog } from "../catalog/builtin-catalog.ts";
import type { JsonObject } from "../dialects/json.ts";
import { revised } from "../library/request.ts";
import { makePlan } from "../plan/plan.ts";
import { sentText } from "../prompt/item.ts";
import { takeAlone } from "../turn/alone.ts";
import { localRunners } from "../turn/local-runners.ts";
import { revisionOf } from "../turn/take-turn.ts";
import type { Question, Wire } from "./request.ts";

export interface Shortened {
  body: JsonObject;
  /** What the model can read before the last message. */
  context: string;
  tokens: number;
}

const runners = localRunners();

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
  const catalog = builtinCatalog();
  const plan = makePlan({ settings, asked: mode });
  const { draft } = await takeAlone({ prompt, plan, catalog, model: "" }, runners);
  const revision = revisionOf(prompt, draft, "");
  const sent = [...draft.system, ...draft.items];
  return {
    body: revised({ body, dialect: wire.dialect, prompt }, revision),
    context: sent.slice(0, -1).map(sentText).join("\n"),
    tokens: sumBy(await runners.measurer.items(sent), ({ after }) => after) + countTokens(revision.instructions ?? ""),
  };
}
