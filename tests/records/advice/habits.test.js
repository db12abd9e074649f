import { describe, expect, test, vi } from "vitest";
import { betterMode } from "../../../src/main/records/advice/habits.ts";
import { CORE, filler, instructions, playSessions, skillList } from "../../support/advice.js";
import { writeTree } from "../../support/files.js";
import { claudeLines, jsonLines, noisySteps } from "../../support/transcripts.js";
import { startAdvised } from "./harness.js";

const sizesOf = ({ parts }) => parts.map(({ name, tokens }) => [name, Number(tokens.toPrecision(1))]);
const xml = (skills) =>
  `<available_skills>${Object.entries(skills)
    .map(([name, text]) => `\n  <skill>\n    <name>${name}</name>\n    <description>${text}</description>\n  </skill>`)
    .join("")}\n</available_skills>`;

describe("instruction files and skills are named with their weight", () => {
  const [big, small] = [`# Rules\n\n${filler(3000)}`, filler(100)];
  const skills = { lint: filler(400), "ops:deploy": filler(900) };
  const context = (path, text) => `--- Context from: ${path} ---\n${text}\n--- End of Context from: ${path} ---\n`;
  test.each([
    [
      "claude-code",
      "/my (old) shop/CLAUDE.md",
      (path) => ({ opening: instructions({ [path]: big, "/b.md": small }), system: skillList(skills) }),
    ],
    [
      "codex",
      "AGENTS.md",
      () => ({
        opening: `# AGENTS.md instructions for /shop\n\n<INSTRUCTIONS>\n${big}\n</INSTRUCTIONS>`,
        system: `### Available skills\n- lint: ${skills.lint}\n- ops:deploy: ${skills["ops:deploy"]}\n</skills_instructions>`,
      }),
    ],
    [
      "opencode",
      "/shop/AGENTS.md",
      (path) => ({
        system: `Instructions from: /b.md\n${small}\n\nInstructions from: ${path}\n${big}\n\nSkills provide specialized help.\n${xml(skills)}`,
      }),
    ],
    [
      "gemini-cli",
      "/shop/GEMINI.md",
      (path) => ({
        system: xml(skills) + context("/b.md", small),
        opening: `<session_context>\n${context(path, big)}`,
      }),
    ],
  ])("%s", async (agent, path, head) => {
    const pith = await startAdvised();
    await playSessions(pith, { agent, tools: CORE, ...head(path) });
    const [files, listed] = (await pith.report()).items;
    expect([files.id, files.effect, sizesOf(files)]).toEqual([`${agent}:instructions`, "costs", [[path, 3000]]]);
    expect(files.perMonth.tokens / (30 * 6 * files.parts[0].tokens)).toBeCloseTo(1, 1);
    expect(sizesOf(listed)).toEqual([
      ["ops:deploy", 900],
      ["lint", 400],
    ]);
  });

  test("but not what the user typed or a tool printed", async () => {
    const pith = await startAdvised();
    const text = instructions({ "/secret/plan.md": big });
    await playSessions(pith, { tools: CORE, opening: `Look at this: ${text}`, output: text });
    expect(await pith.ids()).toEqual([]);
  });
});

test("a cause of cache misses is named once it recurs, with what it cost", async () => {
  const pith = await startAdvised();
  const session = { tools: CORE, opening: filler(5000), before: (turn) => ({ system: `It is turn ${turn}.` }) };
  await playSessions(pith, session, 2);
  await playSessions(pith, { tools: CORE }, 1);
  expect(await pith.ids()).toEqual([]);
  await playSessions(pith, session, 1);
  const [{ usd }] = (await pith.client.call("getOverview", { query: {} })).byCacheMiss;
  const { evidence, remedy, perMonth } = await pith.item("claude-code:miss:system");
  expect(evidence).toContain("3 times");
  expect(remedy).toContain("hook");
  expect(perMonth.usd).toBeCloseTo(30 * usd, 6);
});

test.each([
  ["mytool sync", ["filter:mytool"]],
  ["python report.py", []],
  ["grep -r total src", []],
  ["pytest", []],
])("costly output of `%s` asks for a filter: %j", async (command, ids) => {
  const pith = await startAdvised();
  const output = (turn) =>
    Array.from({ length: 90 }, (_, at) => `sent ${at * 7 + turn} to shard ${at}${turn}`).join("\n");
  await playSessions(pith, { tools: CORE, calls: ["Bash", "Bash"], input: { command }, output });
  expect(await pith.ids()).toEqual(ids);
});

test("a mode is advised if the audit shows that it saves more and loses no more", async () => {
  const pith = await startAdvised({ settings: { defaultMode: "off" } });
  await playSessions(pith, { tools: CORE });
  writeTree(pith.home, { ".claude/projects/shop/a.jsonl": jsonLines(claudeLines(noisySteps(4))) });
  await pith.client.call("startAudit");
  const { modes } = await vi.waitUntil(async () => (await pith.client.call("getAudit")).report, { timeout: 50_000 });
  const { title, perMonth, route } = await pith.item("mode");
  expect([title, route]).toEqual(["Use the mode Lite", "/modes"]);
  const { spentUsd, savedUsd } = await pith.totals();
  expect(perMonth.usd).toBeCloseTo((30 * (spentUsd + savedUsd) * modes[0].billSavedPercent) / 100, 6);
  for (const settings of [
    { agentModes: { "claude-code": "off" } },
    { agentModes: { "claude-code": null }, defaultMode: "lite" },
  ]) {
    await pith.configure(settings);
    expect(await pith.ids()).toEqual([]);
  }
}, 60_000);

test("a mode that saves more but loses one more action or edit is not advised", () => {
  const mode = (mode, billSavedPercent, lostActions, lostEdits) => ({ mode, billSavedPercent, lostActions, lostEdits });
  const modes = [mode("lite", 2, 3, 1), mode("rtk", 5, 3, 1), mode("balanced", 9, 3, 2), mode("ultra", 20, 4, 1)];
  const advised = (current) =>
    betterMode({ total: {}, monthly() {} }, { calls: 9, modes }, current).map(({ title }) => title);
  expect([advised("lite"), advised("rtk")]).toEqual([["Use the mode RTK"], []]);
});
