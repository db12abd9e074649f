import { once } from "node:events";
import { request } from "node:http";
import { text } from "node:stream/consumers";

/** Begins a request with Node's own client, which sets any header, decodes nothing and has no time limit. */
export function begin(url, { body, method = body ? "POST" : "GET", headers } = {}) {
  const outgoing = request(url, { method, headers, agent: false });
  outgoing.end(body === undefined || Buffer.isBuffer(body) ? body : JSON.stringify(body));
  return outgoing;
}

/** The response, with its body unread. */
export const open = async (url, options) => (await once(begin(url, options), "response"))[0];

export async function ask(url, options) {
  const response = await open(url, options);
  return { status: response.statusCode, headers: response.headers, text: await text(response) };
}

/** Makes the provider leave its next request unanswered, and resolves to the response for the test to write. */
export const nextResponse = (provider) =>
  new Promise((resolve) => {
    provider.respond = (_received, response) => void resolve(response);
  });
