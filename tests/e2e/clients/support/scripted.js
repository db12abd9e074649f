import { zstdDecompressSync } from "node:zlib";
import { DIALECTS } from "./dialects.js";

export const LAST_WORDS = "The task is done.";

/**
 * A model for `startProvider` that makes one tool call per turn, then stops. Each step of the script is given the tool
 * results so far, as the provider received them, and returns `{ name, input }`. `turns` collects the agent's own
 * calls; side calls, such as those for a title, come without tools.
 */
export function scriptedModel(script, { thinks = false } = {}) {
  const turns = [];
  function respond(received, response) {
    const dialect = DIALECTS.find(({ path }) => path.test(received.url));
    if (!dialect) return void response.writeHead(404).end();
    const { bytes, headers } = received;
    const body = JSON.parse(headers["content-encoding"] === "zstd" ? zstdDecompressSync(bytes) : bytes);
    let answer = { text: LAST_WORDS };
    if (dialect.hasTools(body)) {
      const results = dialect.results(body);
      turns.push({ dialect: dialect.name, headers, body, results, history: dialect.history(body) });
      const call = script[results.length]?.(results);
      if (call) answer = { call: { id: `call_${results.length}`, ...call } };
      if (thinks) answer.signature = `signed-${turns.length}`;
    }
    response.writeHead(200, { "content-type": "text/event-stream" }).end(dialect.stream(answer, body).join(""));
  }
  return { respond, turns };
}
