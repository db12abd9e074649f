import { countTokens } from "../../../src/main/accounting/tokenizer.ts";
import { startBilled } from "../../support/billing.js";
import { writeTree } from "../../support/files.js";
import { plainReply } from "../../support/provider.js";

/** Dollars per million tokens of the model that the sessions use. */
export const PRICE = { read: 0.3, write: 3.75, writeHour: 6 };

/** A provider that keeps each head, and each prompt, for as long as the request asks. */
function cachingProvider() {
  const usedAt = new Map();
  return ({ url, body: { model, tools, system, messages, cache_control } }) => {
    if (!messages || !cache_control) return plainReply(url);
    const lifeMs = cache_control.ttl === "1h" ? 3_600_000 : 300_000;
    const loaded = tools.filter(({ defer_loading }) => !defer_loading);
    const prefixes = [0, ...messages.keys()].map((at, index) =>
      JSON.stringify([model, loaded, system, messages.slice(0, index && at + 1)]),
    );
    const hit = prefixes.findLast((prefix) => Date.now() - (usedAt.get(prefix) ?? 0) <= lifeMs);
    for (const prefix of [prefixes[0], prefixes.at(-1)]) usedAt.set(prefix, Date.now());
    const [prompt, read] = [countTokens(prefixes.at(-1)), hit ? countTokens(hit) : 0];
    const reply = plainReply(url, { prompt, read, written: prompt - read });
    if (cache_control.ttl === "1h") reply.usage.cache_creation = { ephemeral_1h_input_tokens: prompt - read };
    return reply;
  };
}

export async function startAdvised({ files = {}, ...options } = {}) {
  const pith = await startBilled({ respond: cachingProvider(), ...options });
  writeTree(pith.home, files);
  const call = (name, id, body) => pith.client.call(name, { params: { id }, body });
  const report = () => pith.client.call("getAdvice");
  return Object.assign(pith, {
    report,
    ids: async () => (await report()).items.map(({ id }) => id),
    item: async (id) => (await report()).items.find((item) => item.id === id),
    preview: (id, body) => call("previewAdvice", id, body),
    apply: (id, body) => call("applyAdvice", id, body),
    undo: (id) => call("undoAdvice", id),
  });
}
