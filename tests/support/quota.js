import { plainReply } from "./provider.js";

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export const CLAUDE_LOGIN = { authorization: "Bearer sk-ant-oat01-made-up", "anthropic-version": "2023-06-01" };

const prefixed = (prefix, values) =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [prefix + name, `${value}`]));
export const seconds = (time) => Math.round(time / 1000);

export const unified = (values) => prefixed("anthropic-ratelimit-unified-", values);

/** The headers of one window: `key` is 5h or 7d, and `slot` primary or secondary. */
export const claudeWindow = (key, fraction, resetsAt) =>
  unified({ [`${key}-utilization`]: fraction, [`${key}-reset`]: seconds(resetsAt), [`${key}-status`]: "allowed" });
export const chatGptWindow = (slot, minutes, percent, resetsAt) =>
  prefixed(`x-codex-${slot}-`, { "used-percent": percent, "window-minutes": minutes, "reset-at": seconds(resetsAt) });

export const answeringWith =
  (headers, status = 200) =>
  ({ url }, response) => {
    response.statusCode = status;
    response.setHeaders(new Map(Object.entries(headers)));
    return status === 200 ? plainReply(url) : { error: { type: "rate_limit_error", message: "No more." } };
  };

const HELLO = { model: "claude-sonnet-4-5", max_tokens: 100, messages: [{ role: "user", content: "Hello" }] };

/** A call under a Claude login, whose reply has these headers. */
export function askClaude(pith, headers, status) {
  pith.provider.respond = answeringWith(headers, status);
  return pith.send("/v1/messages", HELLO, CLAUDE_LOGIN);
}

export async function askChatGpt(pith, headers, status, account = "account-1") {
  await pith.client.call("putGatewaySettings", { body: { chatgptUrl: pith.provider.url } });
  pith.provider.respond = answeringWith(headers, status);
  const login = { authorization: "Bearer made-up", "chatgpt-account-id": account };
  return pith.send("/v1/responses", { model: "gpt-5.5", input: [{ role: "user", content: "Hello" }] }, login);
}

/** A call on a key that costs this much: Sonnet 4.5 writes a million tokens for $15. */
export function spend(pith, usd, headers = { "x-api-key": "client-key" }, fields = {}) {
  pith.provider.respond = ({ url }) => plainReply(url, { prompt: 0, output: Math.round((usd * 1e6) / 15) });
  return pith.send("/v1/messages", { ...HELLO, ...fields }, headers);
}

export const setLimit = (pith, dailyLimit) => pith.client.call("putGatewaySettings", { body: { dailyLimit } });
