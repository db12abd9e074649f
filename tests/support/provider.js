import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";

/** A plain reply in the dialect of the route, which reports the usage given. */
export function plainReply(url, { text = "ok", prompt = 1000, read = 0, written = 0, output = 5 } = {}) {
  if (url.includes("/messages")) {
    const usage = {
      input_tokens: prompt - read - written,
      cache_read_input_tokens: read,
      cache_creation_input_tokens: written,
      output_tokens: output,
    };
    return { id: "msg_1", type: "message", role: "assistant", content: [{ type: "text", text }], usage };
  }
  const details = { cached_tokens: read, cache_write_tokens: written };
  if (url.includes("/chat/completions")) {
    const usage = { prompt_tokens: prompt, prompt_tokens_details: details, completion_tokens: output };
    return { choices: [{ index: 0, message: { role: "assistant", content: text }, finish_reason: "stop" }], usage };
  }
  if (/generateContent/i.test(url)) {
    const usageMetadata = { promptTokenCount: prompt, cachedContentTokenCount: read, candidatesTokenCount: output };
    return { candidates: [{ content: { role: "model", parts: [{ text }] } }], usageMetadata };
  }
  const usage = { input_tokens: prompt, input_tokens_details: details, output_tokens: output };
  return { output: [{ type: "message", role: "assistant", content: [{ type: "output_text", text }] }], usage };
}

/**
 * A provider on loopback that keeps what it receives. `provider.respond(received, response)` may be replaced; what it
 * returns is sent as JSON, and if it returns nothing it must answer by itself.
 */
export async function startProvider(respond = ({ url }) => plainReply(url)) {
  const server = createServer(async (request, response) => {
    const bytes = await buffer(request).catch(() => undefined);
    if (!bytes) return;
    const { method, url, headers } = request;
    const received = {
      method,
      url,
      headers,
      bytes,
      get body() {
        return JSON.parse(bytes);
      },
    };
    provider.requests.push(received);
    const reply = await provider.respond(received, response);
    if (reply) response.setHeader("content-type", "application/json").end(JSON.stringify(reply));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const provider = {
    url: `http://127.0.0.1:${server.address().port}`,
    requests: [],
    respond,
    get last() {
      return this.requests.at(-1);
    },
    close: () => server.close().closeAllConnections(),
  };
  return provider;
}
