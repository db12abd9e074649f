import { expect, onTestFinished, test } from "vitest";
import { isPortFree } from "../../../src/main/gateway/loopback.ts";
import { startPith } from "../../support/gateway.js";
import { freePort } from "../../support/installed.js";
import { startProvider } from "../../support/provider.js";
import { OWN_SETTINGS, superviseScratch } from "../hosting.js";

const portOf = (url) => Number(new URL(url).port);

test.each(["the same", "another"])(
  "a gateway that answers on %s port is joined, and outlives the app",
  async (which) => {
    const pith = await startPith();
    const { supervisor, workers } = await superviseScratch({
      port: which === "another" ? await freePort() : pith.port,
      dataDir: pith.dataDir,
    });
    await supervisor.start();
    expect(supervisor.state).toEqual({ gateway: "running", hosted: false, problem: null, url: pith.url });
    await supervisor.close();
    expect(workers).toEqual([]);
    expect(await pith.client.call("health")).toMatchObject({ status: "ok" });
  },
);

test("a taken port is reported with the remedy, and the port then chosen is saved", async () => {
  const other = await startProvider();
  onTestFinished(other.close);
  const taken = portOf(other.url);
  const { supervisor } = await superviseScratch({ port: taken });
  await supervisor.start();
  expect(supervisor.state).toMatchObject({ gateway: "failed", problem: expect.stringContaining(`${taken} is in use`) });

  const port = await freePort();
  await supervisor.start(port);
  expect(supervisor.state).toMatchObject({ gateway: "running", url: `http://127.0.0.1:${port}` });
  const { settings, pinned } = await supervisor.client.call("getGatewaySettings");
  expect([settings.port, pinned.includes("port")]).toEqual([port, false]);
});

test("a saved port moves the gateway and its agents, announced; a taken one moves nothing", async () => {
  const { supervisor, notices, connectAgent, agentSettings } = await superviseScratch();
  const [first, second] = [await freePort(), await freePort()];
  await supervisor.start(first);
  await connectAgent();

  await supervisor.client.call("putGatewaySettings", { body: { port: second } });
  await expect.poll(() => notices).toEqual([`Pith moved to http://127.0.0.1:${second}`]);
  expect(await isPortFree(first)).toBe(true);
  expect(agentSettings()).toContain(`:${second}`);

  const other = await startProvider();
  onTestFinished(other.close);
  const taken = portOf(other.url);
  await supervisor.client.call("putGatewaySettings", { body: { port: taken } });
  await expect.poll(() => notices.at(-1)).toBe(`Port ${taken} is not free`);
  expect(await supervisor.client.call("getGatewaySettings")).toMatchObject({ settings: { port: second } });
});

test("closing restores the agents' settings and frees the port", async () => {
  const { supervisor, connectAgent, agentSettings } = await superviseScratch();
  await supervisor.start();
  await connectAgent();
  expect(agentSettings()).toContain("ANTHROPIC_BASE_URL");
  await supervisor.close();
  expect(agentSettings()).toBe(OWN_SETTINGS);
  expect(await isPortFree(portOf(supervisor.state.url))).toBe(true);
});

test("a gateway that dies comes back on its port, until it has died too often; quitting then restores agents", async () => {
  const { supervisor, workers, connectAgent, agentSettings } = await superviseScratch({ port: 0 });
  await supervisor.start();
  await connectAgent();
  const { url } = supervisor.state;
  for (let deaths = 1; deaths <= 3; deaths++) {
    await workers.at(-1).terminate();
    await expect.poll(() => [workers.length, supervisor.state.gateway]).toEqual([deaths + 1, "running"]);
    expect(supervisor.state.url).toBe(url);
  }
  await workers.at(-1).terminate();
  await expect.poll(() => supervisor.state.problem).toContain("keeps stopping");
  expect(supervisor.state.gateway).toBe("failed");

  expect(agentSettings()).toContain("ANTHROPIC_BASE_URL");
  await supervisor.close();
  expect(agentSettings()).toBe(OWN_SETTINGS);
});
