import { describe, expect, test } from "vitest";
import { STYLES_MARKER } from "../../src/main/compression/styles/catalog.ts";
import { MODES } from "../../src/shared/settings/modes.ts";
import { startPith } from "../support/gateway.js";
import { times } from "../support/results.js";
import { ASK, anthropic, chat, gemini, responses, talk, testRun, WIRES } from "../support/wires.js";

const run = testRun("cart");
const TERSE = { outputStyles: [{ id: "terse-prose", level: "full" }] };
const TRIGGERED = { autoTriggerMode: "standard", autoTriggerTokens: 100 };
const PROFILE = { ...TRIGGERED, activeComboId: "mine" };
const ONLY_LITE = { engines: { lite: { enabled: true } } };

test.each([
  [{}, "", "balanced; source=default"],
  [{ defaultMode: "off" }, "", "off; source=off"],
  [{ ...TRIGGERED, autoTriggerTokens: 100_000 }, "", "balanced; source=default"],
  [TRIGGERED, "", "standard; source=auto-trigger"],
  [PROFILE, "", "stacked; source=active-profile"],
  [{ ...PROFILE, agentModes: { other: "lite" } }, "", "lite; source=routing-override"],
  [PROFILE, " OFF ", "off; source=request-header"],
  [PROFILE, "default", "balanced; source=request-header"],
  [PROFILE, "engine:rtk", "rtk; source=request-header"],
  [{}, "engine:lite", "lite; source=request-header"],
  [{}, "engine:caveman", "balanced; source=default"],
  [{}, "engine:ultra", "balanced; source=default"],
  [{ defaultMode: "off" }, "engine:rtk", "off; source=off"],
  [{ defaultMode: "stacked" }, "engine:caveman", "standard; source=request-header"],
  [{}, "MY COMBO", "stacked; source=request-header"],
  [{}, "mine", "stacked; source=request-header"],
  [TRIGGERED, "engine:turbo", "standard; source=auto-trigger"],
  [{}, "constructor", "balanced; source=default"],
  [ONLY_LITE, "engine:rtk", "lite; source=default"],
  [{ engines: { lite: { enabled: true }, rtk: { enabled: true } } }, "", "stacked; source=default"],
  [{ enabled: false }, "engine:rtk", "off; source=off"],
])("with %j and the header %j the plan is %j", async (settings, header, plan) => {
  const pith = await startPith();
  await pith.client.call("createCombo", { body: { id: "mine", name: "My combo", pipeline: [{ engine: "rtk" }] } });
  await pith.configure(settings);
  const reply = await talk(pith, chat, [ASK, run], { headers: { "x-omniroute-compression": header } });
  expect(reply.headers.get("x-omniroute-compression")).toBe(plan);
  expect(reply.results[0] === run.output).toBe(plan.startsWith("off"));
});

test("the header runs just those engines that the settings show as on", async () => {
  const pith = await startPith();
  const body = { pipeline: [{ engine: "caveman" }] };
  await pith.client.call("updateCombo", { params: { id: "default-caveman" }, body });
  for (const defaultMode of MODES) {
    for (const [id, { enabled }] of Object.entries((await pith.configure({ defaultMode })).engines)) {
      const { headers } = await talk(pith, chat, [ASK], { headers: { "x-omniroute-compression": `engine:${id}` } });
      expect(headers.get("x-omniroute-compression").endsWith("request-header"), `${defaultMode} ${id}`).toBe(enabled);
    }
  }
  expect((await pith.configure({ defaultMode: "stacked" })).engines).toMatchObject({
    rtk: { enabled: false },
    caveman: { enabled: true },
  });
});

describe("output styles", () => {
  const countIn = ({ received }) => received.bytes.toString().split(STYLES_MARKER).length - 1;
  const SYSTEMS = [{}, { system: "Be right." }, { system: "Be right.", asBlocks: true }];

  test.each(WIRES)("lead the system prompt of $name, whatever its shape", async (wire) => {
    const pith = await startPith({ settings: TERSE });
    for (const options of SYSTEMS) {
      const reply = await talk(pith, wire, [ASK], { ...options, clé: 1.5 });
      const system = reply.sent.system ?? reply.sent.instructions ?? reply.sent.systemInstruction;
      const head = JSON.stringify(system ?? reply.history.filter(({ role }) => /system|developer/.test(role)));
      expect(countIn(reply)).toBe(1);
      expect(head).toMatch(options.system ? /Output Styles\].*Be right\./ : /Output Styles\]/);
      expect(reply.history.at(-1)).toEqual(wire.history(wire.body([ASK], options)).at(-1));
    }
  });

  test("follow the blocks that Claude Code must send first", async () => {
    const pith = await startPith({ settings: TERSE });
    const texts = ["x-anthropic-billing-header: cc_version=2;", "You are Claude Code, a CLI.", "Be right."];
    const system = texts.map((text) => ({ type: "text", text }));
    const { sent } = await pith.send(anthropic.path, { ...anthropic.body([ASK]), system }, anthropic.headers);
    expect(sent.system.toSpliced(2, 1)).toEqual(system);
    expect(sent.system[2].text).toContain(STYLES_MARKER);
  });

  test("stay with the conversation that began with them, and join no other", async () => {
    const pith = await startPith();
    const other = { user: "Another task." };
    await talk(pith, chat, [other]);
    await pith.configure(TERSE);
    const styled = await talk(pith, chat, [ASK]);
    expect(countIn(await talk(pith, chat, [other, run]))).toBe(0);
    await pith.configure({ outputStyles: [] });
    await pith.restart();
    expect((await talk(pith, chat, [ASK, run])).history[0]).toEqual(styled.history[0]);
  });

  test.each([{ defaultMode: "off" }, { agentModes: { other: "off" } }])("are not added with %j", async (off) => {
    const pith = await startPith({ settings: { ...TERSE, cavemanOutputMode: { enabled: true }, ...off } });
    expect((await talk(pith, chat, [ASK])).sent).toEqual(chat.body([ASK]));
  });

  test.each([
    ["the header off", chat, { headers: { "x-omniroute-compression": "off" } }],
    ["a JSON response format", chat, { response_format: { type: "json_object" } }],
    ["a JSON media type", gemini, { generationConfig: { responseMimeType: "application/json" } }],
    ["an agent's side call", anthropic, { tools: [], headers: { "user-agent": "claude-cli/2.1" } }],
  ])("are left out for %s", async (_, wire, options) => {
    expect(countIn(await talk(await startPith({ settings: TERSE }), wire, [ASK], options))).toBe(0);
  });
});

describe("watch-only", () => {
  const BUDGET = { contextBudget: { mode: "floor", policy: "absolute", absoluteBudget: 500 } };

  test.each([{}, TERSE, { defaultMode: "ultra" }, BUDGET])("forwards the client's bytes, with %j", async (settings) => {
    const pith = await startPith({ settings: { watchOnly: true, ...settings } });
    const body = responses.body([ASK, ...times(25, (at) => testRun(`m${at}`))]);
    const record = await pith.recordOf(() => pith.send(responses.path, body, responses.headers));
    expect(pith.provider.last.bytes.toString() === JSON.stringify(body)).toBe(true);
    expect(record.watchOnly).toBe(true);
    expect(record.savedUsd).toBeGreaterThan(0);
  });

  test("shows the tokens that the plan really saves, turn by turn, with signed thinking too", async () => {
    const steps = [ASK, ...times(3, (at) => testRun(`m${at}`, { signature: `s${at}` }))];
    async function savings(watchOnly) {
      const pith = await startPith({ settings: { watchOnly } });
      const saved = [];
      for (const length of [2, 3, 4]) {
        const record = await pith.recordOf(() => talk(pith, anthropic, steps.slice(0, length)));
        saved.push(record.originalTokens - record.compressedTokens);
      }
      return saved;
    }
    const watched = await savings(true);
    expect(watched).toEqual(await savings(false));
    expect(watched[2]).toBeGreaterThan(2 * watched[0]);
  });

  test("can be switched on and off within a conversation at no cost in cache", async () => {
    const pith = await startPith();
    const steps = [ASK, run, testRun("tax"), testRun("fee")];
    const [first] = (await talk(pith, chat, steps.slice(0, 2))).results;
    await pith.configure({ watchOnly: true });
    const watched = await talk(pith, chat, steps.slice(0, 3));
    expect(watched.results).toEqual([first, steps[2].output]);
    expect(watched.headers.get("x-omniroute-compression")).toBe("off; source=off");
    await pith.configure({ watchOnly: false });
    expect((await talk(pith, chat, steps)).results).toEqual([...watched.results, expect.not.stringContaining("\x1b")]);
  });
});
