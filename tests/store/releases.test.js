// A data directory and a home that a release wrote, by tests/support/write-release.js.
import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { pickBy, sumBy } from "es-toolkit";
import { afterEach, describe, expect, test, vi } from "vitest";
import { readTree, writeTree } from "../support/files.js";
import { scratchDir, startPith } from "../support/gateway.js";
import { testRun, WIRES } from "../support/wires.js";

const RELEASES = join(import.meta.dirname, "../fixtures/releases");

afterEach(() => vi.restoreAllMocks());

describe.each(readdirSync(RELEASES))("what release %s wrote", (name) => {
  /** Starts on a copy, a minute after the release ended, so that nothing has expired. */
  async function upgraded() {
    const [home, dataDir] = [scratchDir(), scratchDir()];
    const json = gunzipSync(readFileSync(join(RELEASES, name, "release.json.gz"))).toString();
    const release = JSON.parse(json.replaceAll("{HOME}", home.replaceAll("\\", "/")));
    writeTree(home, release.home);
    writeTree(dataDir, release.data);
    copyFileSync(join(RELEASES, name, "pith.db"), join(dataDir, "pith.db"));
    const offset = release.now + 60_000 - performance.now();
    vi.spyOn(Date, "now").mockImplementation(() => Math.round(offset + performance.now()));
    const pith = await startPith({ dataDir, env: { HOME: home, USERPROFILE: home } });
    return { release, pith, call: pith.client.call, files: () => pickBy(readTree(home), (text) => text !== null) };
  }

  test("settings, combos, routing and records are all there", async () => {
    const { release, call } = await upgraded();
    const { getSettings, listCombos, listRoutingCombos, listRequests, listConversations } = release.answers;
    expect((await call("getStatus")).problems).toEqual([]);
    // `engines` was never saved: it shows what the mode runs.
    const on = { enabled: true };
    const engines = { ...getSettings.engines, lite: on, rtk: on, caveman: on };
    expect(await call("getSettings")).toMatchObject({ ...getSettings, engines });
    expect((await call("getGatewaySettings")).settings).toMatchObject({
      prices: [{ model: "mine", input: 2 }],
      retention: { ledgerDays: 60 },
    });
    expect(await call("listCombos")).toMatchObject(listCombos);
    expect((await call("listRoutingCombos")).combos).toMatchObject(listRoutingCombos.combos);
    expect(listRequests.requests).toHaveLength(40);
    expect(await call("listRequests")).toMatchObject(listRequests);
    expect(await call("listConversations")).toMatchObject(listConversations);
    expect((await call("listSessions")).sessions).toMatchObject(
      listConversations.conversations.map(({ id, requests, savedUsd }) => ({ id, requests, savedUsd, spentUsd: null })),
    );
    expect((await call("getOverview")).totals["30d"]).toMatchObject(release.totals["30d"]);
  });

  test("its spend is said to be unknown, under every filter, and new requests add to it", async () => {
    const { release, pith, call } = await upgraded();
    const { requests } = release.answers.listRequests;
    const old = release.totals["30d"];
    for (const agent of [undefined, requests[0].agent]) {
      const own = requests.filter((record) => !agent || record.agent === agent);
      const { totals, byAgent, byProject, byModel } = await call("getOverview", { query: { agent, range: "30d" } });
      expect(totals["30d"]).toMatchObject({ spentUsd: null, savedPercent: null, unknownSpendRequests: own.length });
      for (const rows of [byAgent, byProject, byModel])
        expect(sumBy(rows, (row) => row.savedUsd)).toBeCloseTo(
          sumBy(own, (record) => record.savedUsd),
          9,
        );
    }
    const body = { model: "claude-sonnet-4-5", messages: [{ role: "user", content: "Hello." }] };
    await pith.recordOf(() => pith.send("/v1/messages", body, { "x-omniroute-compression": "off" }));
    expect((await call("getOverview")).totals["30d"]).toMatchObject({
      spentUsd: expect.closeTo((1000 * 3 + 5 * 15) / 1e6, 9),
      savedUsd: old.savedUsd,
      savedPercent: 0,
      unknownSpendRequests: old.requests,
    });
  });

  test("a routing combo reaches its provider with the stored key, under its compression combo", async () => {
    const { pith, call, files } = await upgraded();
    const urls = { "openai-chat": "https://own.example.test/v1" };
    expect((await call("listProviders")).providers.at(-1)).toMatchObject({ id: "own", urls, hasKey: true });
    await call("updateProvider", {
      params: { id: "own" },
      body: { urls: { "openai-chat": `${pith.provider.url}/own` } },
    });
    const body = { model: "spare", messages: [{ role: "user", content: "Hello." }] };
    expect((await pith.send("/v1/chat/completions", body)).status).toBe(403);
    // An agent that the release connected has been given the secret.
    const [prefix] = /\/agent\/codex\/[^"]+/.exec(files()[".codex/config.toml"]);
    const record = await pith.recordOf(() => pith.send(`${prefix}/chat/completions`, body));
    expect(record).toMatchObject({ provider: "own", model: "coder", compressionComboId: "gentle" });
    expect(pith.provider.last).toMatchObject({
      url: "/own/chat/completions",
      headers: { authorization: "Bearer own-key" },
    });
  });

  test("the agents stay connected, and their files are restored byte for byte", async () => {
    const { release, pith, call, files } = await upgraded();
    const { agents } = await call("listAgents");
    const connected = agents.filter((agent) => agent.connected);
    expect(
      connected
        .map(({ id }) => `agents/${id}.json`)
        .concat("token")
        .sort(),
    ).toEqual(Object.keys(release.data).sort());
    for (const agent of connected) expect(agent).toMatchObject({ state: "waiting", approveRecall: true });
    expect(connected.find(({ id }) => id === "claude-code").upstreams).toEqual(["https://proxy.example.test"]);
    expect(files()[".codex/config.toml"]).toContain(pith.url);
    for (const { id } of connected) await call("disconnectAgent", { params: { id } });
    expect(files()).toEqual(release.homeBefore);
  });

  test.each(WIRES)("a conversation in $name goes on with exactly the history that it sent", async (wire) => {
    const { release, pith } = await upgraded();
    const { steps, options, sent } = release.conversations[wire.name];
    // Styles, a checkpoint's summary, a filter, a reference, and a small result that lost its colour.
    for (const kept of [
      "[OmniRoute Output Styles]",
      "[pith: old result",
      "passing tests",
      "the same as",
      '"prices\\n"',
    ]) {
      expect(sent).toContain(kept);
    }
    const send = async (request) => (await pith.send(wire.path, request, wire.headers)).received.bytes.toString();
    const next = testRun("orders", { signature: "signed-next" });
    const history = sent.slice(0, -"]}".length);

    const extended = await send(wire.body([...steps, next], options));
    expect(extended.slice(0, history.length)).toBe(history);
    expect(extended.slice(history.length)).toContain("passing tests");

    await pith.restart();
    await pith.configure({ defaultMode: "off", outputStyles: [] });
    const later = await send(wire.body([...steps, next, { answer: "Done." }, { user: "Go on." }], options));
    expect(later.slice(0, extended.length - 2)).toBe(extended.slice(0, -2));
  });
});
