import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { networkInterfaces } from "node:os";
import { expect, onTestFinished, test } from "vitest";
import { isPortFree, listenOnLoopback } from "../../src/main/gateway/loopback.ts";
import { scratchDir, startPith } from "../support/gateway.js";
import { FROM_SOURCE, spawnServer } from "../support/served.js";
import { ask, open } from "../support/sockets.js";
import { ASK, chat } from "../support/wires.js";

const hasIpv6 = Object.values(networkInterfaces()).some((all) => all.some(({ address }) => address === "::1"));
const withIpv6 = test.runIf(hasIpv6);

withIpv6("[::1] is served and guarded as 127.0.0.1 is, and closes with it", async () => {
  const pith = await startPith();
  const { port } = pith;
  const url = `http://[::1]:${port}`;
  const statusWith = async (headers) => (await ask(url + chat.path, { body: chat.body([ASK]), headers })).status;
  for (const own of [{}, { origin: url }, { host: `localhost:${port}` }]) expect(await statusWith(own)).toBe(200);
  for (const foreign of [{ host: "example.test" }, { origin: "http://[::1]:1" }]) {
    expect(await statusWith(foreign)).toBe(403);
  }
  const events = await open(`${url}/api/events`);
  const cut = once(events.resume(), "error");
  await pith.restart(async () => {
    await cut;
    await expect(once(connect(port, "::1"), "connect")).rejects.toMatchObject({ code: "ECONNREFUSED" });
  });
});

withIpv6("it listens on the two loopback addresses alone", async () => {
  const { port, close } = await listenOnLoopback(createServer(), 0);
  onTestFinished(close);
  const listeners = process._getActiveHandles().filter((handle) => handle.listening && handle.address().port === port);
  expect(listeners.map((server) => server.address().address).sort()).toEqual(["127.0.0.1", "::1"]);
});

withIpv6("a port that another program has on [::1] is in use, since localhost may lead there", async () => {
  const other = createServer().listen(0, "::1");
  await once(other, "listening");
  const { port } = other.address();
  expect(await isPortFree(port)).toBe(false);
  await expect(startPith({ port })).rejects.toThrow(`Port ${port} is in use`);
  await once(other.close(), "close");
  expect(await isPortFree(port)).toBe(true);
});

const WITHOUT_IPV6 = [
  "unshare",
  "-rn",
  "sh",
  "-c",
  'ip link set lo up && ip address del ::1 dev lo && exec "$@"',
  "sh",
];
const canUnshare = spawnSync(WITHOUT_IPV6[0], [...WITHOUT_IPV6.slice(1), "true"]).status === 0;

test.runIf(canUnshare)("a machine without IPv6 still starts", async () => {
  const home = scratchDir();
  const serve = [process.execPath, FROM_SOURCE, "serve", "--port", "0", "--data-dir", home];
  const { url, stop } = await spawnServer([...WITHOUT_IPV6, ...serve], { PATH: process.env.PATH, HOME: home });
  await stop();
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
});
