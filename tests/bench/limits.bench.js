// Whether 30 MB of JSON that is costly to parse leaves a gateway with a 512 MB heap running, and what the check costs.
import { assertWithinLimits, MAX_VALUES } from "../../src/main/dialects/json-limits.ts";
import { times } from "../support/results.js";
import { ask } from "../support/sockets.js";
import { ASK, chat } from "../support/wires.js";
import { onRig } from "./support/rig.js";
import { calls, SOURCE } from "./support/traffic.js";

const SIZE = 30_000_000;

const listOf = (value) => `[${`${value},`.repeat(SIZE / (value.length + 1))}${value}]`;
const nested = (depth) => "[".repeat(depth) + "]".repeat(depth);

const SHAPES = [
  () => nested(SIZE / 2),
  () => "[".repeat(SIZE),
  () => `${'{"a":'.repeat(SIZE / 6)}0${"}".repeat(SIZE / 6)}`,
  () => `{${times(SIZE / 10, (at) => `"${at.toString(36)}":{}`)}}`,
  ...["[]", "{}", "0.5", "\n1", nested(400), '{"role":"user","content":"a"}'].map((value) => () => listOf(value)),
];

function mostMessages() {
  const count = Math.floor(MAX_VALUES / 3) - 1;
  const content = (at) => `${at} ${"word ".repeat(SIZE / count / 5 - 8)}`;
  const messages = times(count, (at) => ({ role: at % 2 ? "assistant" : "user", content: content(at) }));
  return JSON.stringify({ model: "m", messages });
}

const withResult = (output) => JSON.stringify(chat.body([ASK, { id: "a", command: "./dump", output }]));

function withArguments(json) {
  const call = { id: "a", type: "function", function: { name: "bash", arguments: `{"command":${json}}` } };
  const result = { role: "tool", tool_call_id: "a", content: "ok" };
  return JSON.stringify({ model: "m", messages: [{ role: "assistant", tool_calls: [call] }, result] });
}

/** Each way by which JSON reaches the gateway. */
const WAYS = {
  "a proxied body": (json) => ({ body: `{"model":"m","messages":${json}}`, recorded: false }),
  "a tool's result": (json) => ({ body: withResult(json) }),
  "a tool's arguments": (json) => ({ body: withArguments(json) }),
  "a reply": (json) => ({ body: withResult("ok"), reply: json }),
  "a management call": (json) => ({ path: "/api/compression/preview", body: `{"messages":${json}}`, status: 400 }),
  "an MCP call": (json) => ({ path: "/mcp", body: `{"jsonrpc":"2.0","id":1,"params":${json}}`, status: 400 }),
};

/** Whether the call gets its status, and the gateway still answers once it has been recorded. */
async function survives(
  provider,
  pith,
  { path = chat.path, body, reply = "{}", status = 200, recorded = status === 200 },
) {
  provider.respond = (_received, response) => {
    provider.requests.length = 0;
    response.end(reply);
  };
  const settled = recorded && Promise.race([pith.nextRecord(), pith.exited]);
  const answer = await ask(pith.url + path, { body: Buffer.from(body) }).catch((error) => error);
  if (answer.status !== status) return false;
  await settled;
  return (await ask(`${pith.url}/health`).catch((error) => error)).status === 200;
}

async function survivals({ provider, startPith }) {
  const rows = [];
  async function row(name, calls) {
    const pith = await startPith(`${rows.length}`, { nodeFlags: ["--max-old-space-size=512"] });
    let value = 0;
    for (const call of calls) value += await survives(provider, pith, call());
    await pith.kill();
    rows.push({
      name: `a 512 MB heap outlives 30 MB ${name}`,
      value,
      unit: `of ${calls.length}`,
      atLeast: calls.length,
    });
  }
  for (const [way, callOf] of Object.entries(WAYS)) {
    await row(
      `nested or in tiny values, as ${way}`,
      SHAPES.map((make) => () => callOf(make())),
    );
  }
  await row("in as many messages as the limit allows", [() => ({ body: mostMessages() })]);
  return rows;
}

function costOfCheck() {
  let [parsing, checking] = [0, 0];
  for (const { bytes } of calls("limits")) {
    const text = bytes.toString();
    const start = performance.now();
    const value = JSON.parse(text);
    const parsed = performance.now();
    assertWithinLimits(value, "The body");
    checking += performance.now() - parsed;
    parsing += parsed - start;
  }
  return { name: `checking ${SOURCE} bodies, against parsing them`, value: checking / parsing, unit: "x", atMost: 0.1 };
}

export default async () => [costOfCheck(), ...(await onRig(survivals))];
