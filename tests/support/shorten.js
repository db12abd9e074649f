import { shorten } from "../../src/main/compression/shorten.ts";
import { settingsSchema } from "../../src/shared/settings/compression.ts";

/** A tool call and its result, as the items that a dialect reads. */
export function exchange(name, input, text, { turn = 1, failed } = {}) {
  const call = { id: `call-${turn}`, name, input };
  return [
    { role: "call", text: "", turn, call },
    { role: "tool", text, turn, call, failed },
  ];
}

/** Runs a pipeline over a whole prompt. `texts` is what would be sent, and `last` the final one. */
export function shortenAll(items, { pipeline = [{ engine: "lite" }], settings = {}, catalog = {}, ...job } = {}) {
  const { sent, outcomes } = shorten({
    prompt: items.map((item) => ({ item })),
    indexes: items.map((_, index) => index),
    pipeline,
    settings: settingsSchema.parse(settings),
    catalog: { filters: [], packs: [], ...catalog },
    cacheMarked: false,
    ...job,
  });
  const texts = sent.map(({ item, form }) => form?.text ?? item.text);
  return { texts, last: texts.at(-1), sent, skips: outcomes.flatMap((outcome) => outcome.skips) };
}
