import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { onTestFinished } from "vitest";
import { startGateway } from "../../src/main/gateway/start.ts";
import { createClient } from "../../src/shared/api/client.ts";
import { startProvider } from "./provider.js";

/** A folder that is removed when the test ends. */
export function scratchDir() {
  const dir = mkdtempSync(join(tmpdir(), "pith-test-"));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true, maxRetries: 3 }));
  return dir;
}

/** A gateway with a scratch home in front of a mock provider, both stopped when the test ends. */
export async function startPith({ settings, env, respond, ...options } = {}) {
  const root = scratchDir();
  const home = join(root, "home");
  mkdirSync(home);
  const provider = await startProvider(respond);
  const all = {
    port: 0,
    dataDir: join(root, "data"),
    env: { HOME: home, USERPROFILE: home, ...env },
    anthropicUrl: provider.url,
    openaiUrl: `${provider.url}/v1`,
    geminiUrl: provider.url,
    ...options,
  };
  let gateway;
  const pith = {
    provider,
    home,
    dataDir: all.dataDir,
    /** Sent with every `fetch` and `send`. */
    headers: {},
    /** Stops the gateway, runs `whileDown`, and starts it again on the same data. */
    async restart(whileDown) {
      await gateway?.close();
      gateway = undefined;
      await whileDown?.();
      gateway = await startGateway(all);
      Object.assign(pith, {
        url: gateway.url,
        port: gateway.port,
        token: gateway.token,
        sweep: gateway.sweep,
        client: createClient(gateway),
      });
    },
    configure: (body) => pith.client.call("putSettings", { body }),
    /** A request with no token; a body that is an object is sent as JSON. */
    fetch(method, path, body, headers) {
      const bytes = typeof body === "string" || body instanceof Uint8Array ? body : JSON.stringify(body);
      return fetch(pith.url + path, {
        method,
        body: bytes,
        headers: { "content-type": "application/json", ...pith.headers, ...headers },
      });
    },
    /** Sends a model call and reads the reply to its end. `sent` is the body that the provider got. */
    async send(path, body, headers) {
      const response = await pith.fetch("POST", path, body, headers);
      const text = await response.text();
      return {
        status: response.status,
        headers: response.headers,
        text,
        received: provider.last,
        get sent() {
          return this.received.body;
        },
      };
    },
    /** Runs `act`, and resolves to the record of the next request. */
    recordOf(act) {
      return new Promise((resolve, reject) => {
        const stop = pith.client.subscribe(
          (event) => {
            if (event.type !== "request" || event.record.timestamp < since) return;
            stop();
            resolve(event.record);
          },
          (connected) => connected && sleep(2).then(act).catch(reject),
        );
        const since = Date.now() + 1;
      });
    },
  };
  onTestFinished(async () => {
    await gateway?.close();
    provider.close();
  });
  await pith.restart();
  if (settings) await pith.configure(settings);
  return pith;
}
