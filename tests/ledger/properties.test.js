import * as fc from "fast-check";
import { expect, test } from "vitest";
import { MODES } from "../../src/shared/settings/modes.ts";
import { noisyRuns } from "../support/filters.js";
import { startPith } from "../support/gateway.js";
import { codeLines, numbered } from "../support/results.js";
import { ASK, talk, WIRES } from "../support/wires.js";
import { wordyPrompts } from "../support/wordy.js";

const AGING = ["balanced", "aggressive", "ultra"];

const awkward = fc.constantFrom(
  "\x1b[31m",
  "\r",
  "\r\n",
  "\n\n\n",
  "  \n",
  '"',
  "\\",
  "🙂",
  "\ud83d",
  "\0",
  "```",
  "same\n".repeat(9),
);
const scrap = fc
  .array(fc.oneof(awkward, fc.string({ unit: "grapheme" })), { size: "medium" })
  .map((parts) => `>${parts.join("")}`);
const prose = fc.oneof(fc.constantFrom(...wordyPrompts("en")), scrap);
const signature = fc.option(fc.base64String({ minLength: 4 }), { nil: undefined });
const call = fc.oneof(
  fc.constantFrom(...noisyRuns().map(({ command, output }) => ({ command, output: output.slice(-5000) }))),
  fc.nat(30).map((from) => ({ file: "cart.ts", output: numbered(codeLines(90).slice(from), from + 1) })),
  fc.jsonValue().map((value) => ({ command: "./api", output: JSON.stringify([value], null, 2) })),
  scrap.map((output) => ({ command: "./run", output })),
);

/** What a conversation gains between two requests. */
const exchange = fc.oneof(
  { weight: 3, arbitrary: fc.tuple(call, signature).map(([made, signature]) => [{ ...made, signature }]) },
  {
    weight: 1,
    arbitrary: fc.tuple(prose, prose, signature).map(([answer, user, signature]) => [{ answer, signature }, { user }]),
  },
);
const withIds = (steps) => steps.map((step, at) => (step.output ? { ...step, id: `call_${at}` } : step));

const isThinking = (value) => ["thinking", "reasoning"].includes(value?.type);
const withoutThinking = (value) =>
  JSON.parse(JSON.stringify(value), (_, inner) =>
    Array.isArray(inner) ? inner.filter((item) => !isThinking(item)) : inner,
  );

/** The paths at which two JSON values differ, each with what the second holds there. */
function* differences(before, after, path = "") {
  if (typeof before !== "object" || typeof after !== "object" || !before || !after) {
    if (before !== after) yield { path, after };
    return;
  }
  for (const key of Object.keys({ ...before, ...after })) yield* differences(before[key], after[key], `${path}/${key}`);
}

const SEGMENT_TEXT =
  /^\/(messages|input|contents)\/\d+(\/(content|output)(\/\d+\/(text|content(\/\d+\/text)?))?|\/parts\/\d+\/(text|functionResponse\/response\/output))$/;

test.each(WIRES)("any body in $name comes out valid and no larger, with only its texts changed", async (wire) => {
  const pith = await startPith({ settings: { cacheAware: { ageCachedHistory: true } } });
  const options = fc.record({ system: prose, asBlocks: fc.boolean(), metadata: fc.jsonValue() }, { requiredKeys: [] });
  const exchanges = fc.array(exchange, { maxLength: 30, size: "max" });
  let shortened = 0;
  for (const [seed, defaultMode] of MODES.entries()) {
    await pith.configure({ defaultMode });
    const holds = async (user, later, fields, indent) => {
      const bytes = JSON.stringify(wire.body(withIds([{ user }, ...later.flat()]), fields), null, indent);
      const { received, sent } = await pith.send(wire.path, bytes, wire.headers);
      expect(received.bytes.length).toBeLessThanOrEqual(Buffer.byteLength(bytes));
      const compared = [JSON.parse(bytes), sent].map(AGING.includes(defaultMode) ? withoutThinking : (body) => body);
      for (const { path, after } of differences(...compared)) {
        expect(path).toMatch(SEGMENT_TEXT);
        expect(after.trim()).not.toBe("");
        shortened++;
      }
    };
    await fc.assert(fc.asyncProperty(prose, exchanges, options, fc.nat(2), holds), {
      seed,
      numRuns: 6,
      endOnFailure: true,
    });
  }
  expect(shortened).toBeGreaterThan(30);
});

const interruption = fc.oneof(
  { weight: 5, arbitrary: fc.constant({}) },
  { weight: 1, arbitrary: fc.constantFrom({ restarts: true }, { retries: true }) },
  { weight: 2, arbitrary: fc.constantFrom(...MODES).map((defaultMode) => ({ settings: { defaultMode } })) },
  {
    weight: 2,
    arbitrary: fc.record({
      settings: fc.record({
        watchOnly: fc.nat(3).map((draw) => draw === 0),
        outputStyles: fc.subarray([{ id: "terse-prose", level: "full" }]),
        rtkConfig: fc.record({ intensity: fc.constantFrom("minimal", "aggressive") }),
        preserveSystemPromptMode: fc.constantFrom("always", "never"),
        cavemanConfig: fc.record({ compressRoles: fc.subarray(["user", "assistant", "system"], { minLength: 1 }) }),
      }),
    }),
  },
);

test.each(WIRES)("a growing conversation in $name keeps its prefix outside checkpoints", async (wire) => {
  const pith = await startPith();
  let [conversations, extended] = [0, 0];
  async function holds(system, turns) {
    const steps = [{ user: `${ASK.user} (${conversations++})` }];
    let previous;
    for (const [added, { settings, restarts, retries }] of [[[], {}], ...turns]) {
      if (settings) await pith.configure(settings);
      if (restarts) await pith.restart();
      steps.push(...added);
      let reply;
      const send = () => {
        reply = talk(pith, wire, withIds(steps), { system });
        return reply;
      };
      if (retries) await pith.recordOf(send);
      const { checkpoint, watchOnly } = await pith.recordOf(send);
      const { history, sent } = await reply;
      const head = sent.system ?? sent.instructions ?? sent.systemInstruction;
      if (previous && (watchOnly || !checkpoint)) {
        expect({ head, history: history.slice(0, previous.history.length) }).toEqual(previous);
        extended++;
      }
      previous = { head, history };
    }
  }
  const turns = fc.array(fc.tuple(exchange, interruption), { minLength: 16, maxLength: 16 });
  await fc.assert(fc.asyncProperty(prose, turns, holds), { seed: WIRES.indexOf(wire), numRuns: 3, endOnFailure: true });
  expect(extended).toBeGreaterThan(35);
});
