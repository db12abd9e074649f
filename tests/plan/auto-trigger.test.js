import { hash } from "node:crypto";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { noisyRuns } from "../support/filters.js";
import { startPith } from "../support/gateway.js";
import { plainReply } from "../support/provider.js";
import { codeLines, times } from "../support/results.js";
import { ASK, chat, talk, testRun } from "../support/wires.js";
import { wordyPrompts } from "../support/wordy.js";

const TEXTS = {
  "a lock file": readFileSync(new URL("../../package-lock.json", import.meta.url), "utf8").slice(0, 100_000),
  "a log": times(900, (at) => `2026-03-02T10:${at % 60}:07.${at}Z INFO req=${hash("md5", `${at}`)} 200 ${at}ms`).join(
    "\n",
  ),
  "command output": noisyRuns()
    .map(({ output }) => output.slice(0, 2000))
    .join("\n"),
  Chinese: wordyPrompts("zh").join("\n").repeat(20),
  Russian: wordyPrompts("ru").join("\n").repeat(20),
  English: wordyPrompts("en").join("\n").repeat(20),
  code: codeLines(1500).join("\n"),
  "indented JSON": readFileSync(new URL("../../docs/openapi.json", import.meta.url), "utf8").slice(0, 200_000),
};

const sourceOf = ({ headers }) => headers.get("x-omniroute-compression").split("=")[1];

test.each(Object.keys(TEXTS))("%s triggers within 15%% of the size that is recorded for it", async (kind) => {
  const pith = await startPith({ settings: { defaultMode: "lite" } });
  const ask = () => talk(pith, chat, [{ user: TEXTS[kind] }]);
  const { originalTokens } = await pith.recordOf(ask);
  await pith.configure({ autoTriggerTokens: Math.round(originalTokens * 0.85) });
  expect(sourceOf(await ask())).toBe("auto-trigger");
  await pith.configure({ autoTriggerTokens: Math.round(originalTokens * 1.15) });
  expect(sourceOf(await ask())).toBe("default");
});

test("the provider's count of the turn before counts, with what Pith had cut from that turn", async () => {
  // As if the prompt held images, which the estimate cannot see. The first run, of 1,000 tokens, went as under 200.
  const respond = ({ url }) => plainReply(url, { prompt: 31_500 });
  const pith = await startPith({ respond, settings: { autoTriggerTokens: 32_000 } });
  const steps = [ASK, testRun("cart")];
  expect(await pith.recordOf(() => talk(pith, chat, steps))).toMatchObject({ source: "default" });
  await pith.restart();
  expect(sourceOf(await talk(pith, chat, [...steps, { answer: "Done." }, { user: "Thanks." }]))).toBe("auto-trigger");
});

test("its size is remembered while it is off", async () => {
  const pith = await startPith({ settings: { autoTriggerTokens: 50_000 } });
  await pith.configure({ autoTriggerTokens: 0 });
  await pith.restart();
  expect(await pith.client.call("getSettings")).toMatchObject({ autoTriggerTokens: 0, lastAutoTriggerTokens: 50_000 });
});
