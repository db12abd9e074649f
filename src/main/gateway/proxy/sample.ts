import { sumBy } from "es-toolkit";
import type { RequestRecord } from "../../../shared/record.ts";
import { Measurer } from "../../accounting/measure.ts";
import { anthropic } from "../../dialects/anthropic.ts";
import { asObject, asString } from "../../dialects/json.ts";
import type { Core } from "../core.ts";
import { callerOf } from "./caller.ts";
import type { Turns } from "./turns.ts";

/** One call of the sample. No provider answers, so the usage is that of a cache that holds the call before. */
export async function playSample(core: Core, turns: Turns, body: object, conversation: string): Promise<RequestRecord> {
  const started = performance.now();
  const dialect = anthropic;
  const prompt = dialect.read(asObject(body));
  if (!prompt) throw new Error("The sample is not an Anthropic request.");
  const call = { provider: "anthropic", model: asString(asObject(body).model) };
  const replay = turns.scratchLedger.replay(prompt.segments);
  const begun = await turns.begin(
    { ...call, dialect, prompt, caller: callerOf({}, prompt, "sample"), sample: true },
    replay,
  );
  const durationMs = Math.round(100 * (performance.now() - started)) / 100;

  const measured = await new Measurer(core.countTokens).segments(begun.prepared.sent);
  const promptTokens = sumBy(measured, ({ after }) => after);
  const cacheReadTokens = begun.prepared.checkpoint ? 0 : Math.min(replay.parent?.promptTokens ?? 0, promptTokens);
  const cacheWriteTokens = promptTokens - cacheReadTokens;
  const usage = { promptTokens, cacheReadTokens, cacheWriteTokens, cacheWriteHourTokens: 0, completionTokens: 0 };
  const turn = { ...begun.turn, replay: { ...replay, conversation } };
  return turns.end(
    { ...begun, turn },
    { ...call, status: 200, subscription: false, durationMs, reply: { text: "", usage } },
  );
}
