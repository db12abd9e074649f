import { onTestFinished } from "vitest";
import { startProvider } from "../support/provider.js";

/** Adds a mock provider that speaks every dialect, with the key `<id>-secret`. From then on `pith` shows its secret. */
export async function addProvider(pith, id, { respond, ...fields } = {}) {
  const mock = await startProvider(respond);
  onTestFinished(mock.close);
  const versioned = `${mock.url}/v1`;
  const urls = { anthropic: mock.url, "openai-chat": versioned, "openai-responses": versioned, gemini: mock.url };
  await pith.client.call("createProvider", { body: { id, urls, key: `${id}-secret`, ...fields } });
  pith.headers = { "x-pith-secret": (await pith.client.call("getSecret")).secret };
  return mock;
}

export const addCombo = (pith, name, models, fields) =>
  pith.client.call("createRoutingCombo", { body: { name, models, ...fields } });

export const refusing = (status) => (_received, response) => {
  response.statusCode = status;
  return { error: { message: `refused with ${status}` } };
};

/** An Anthropic request whose turns alternate between the user and the model. */
export const asking = (model, turns = ["Hello"]) => ({
  model,
  max_tokens: 100,
  messages: turns.map((content, index) => ({ role: index % 2 ? "assistant" : "user", content })),
});
