import { describe, expect, test } from "vitest";
import { dueItems } from "../../../src/main/compression/aging/lifetimes.ts";
import { settingsSchema } from "../../../src/shared/settings/compression.ts";
import { sourceRead } from "../../support/session.js";
import { exchange } from "../../support/shorten.js";

const lines = (count, line) => Array.from({ length: count }, (_, at) => line(at)).join("\n");
const read = (path, turn = 1, text = sourceRead("cart")) => exchange("Read", { file_path: path }, text, { turn });
const run = (command, text, options) => exchange("Bash", { command }, text, options);
const PASSED = `${lines(30, (at) => `ok ${at} - case ${at}`)}\n30 passed`;
const PROSE = lines(30, (at) => `The totals must round at step ${at}.`);

/** The first turn on which the first result is due, or null if it never is. */
function dueAt(items, { task = "Fix the totals.", settings = {}, level = "aggressive", ...policy } = {}) {
  for (let now = 1; now < 80; now++) {
    const sofar = [{ role: "user", text: task, turn: 0 }, ...items.filter(({ turn }) => turn <= now)];
    const sent = [...sofar, { role: "assistant", text: "On it.", turn: now }].map((item) => ({ item }));
    if (dueItems(sent, { settings: settingsSchema.parse(settings), level, ...policy }).some(({ index }) => index === 2))
      return now;
  }
  return null;
}

describe("a result of turn 1 is due", () => {
  test("after 3 turns if it is a passed run or a search, and after 8 if it failed", () => {
    expect(dueAt(run("npm test", PASSED))).toBe(5);
    expect(
      dueAt(
        run(
          "rg total",
          lines(30, (at) => `cart.js:${at}:total += ${at}`),
        ),
      ),
    ).toBe(5);
    expect(dueAt(run("npm test", `${PASSED}\nError: boom`, { failed: true }))).toBe(10);
  });

  test("once its command has run again", () => {
    const failure = run("npm test", `${PASSED}\nError: boom`, { failed: true });
    expect(dueAt([...failure, ...run("npm test", PASSED, { turn: 6 })])).toBe(7);
  });

  test("after 8 turns if it is a file that was only looked at, and after 20 if the user named it", () => {
    expect(dueAt(read("/repo/cart.js"))).toBe(10);
    expect(dueAt(read("/repo/cart.js"), { task: "Fix the totals in cart.js" })).toBe(22);
  });

  test("20 turns after the last edit of its file", () => {
    const edit = exchange("Edit", { file_path: "/repo/cart.js", old_string: "a", new_string: "b" }, "Done", {
      turn: 7,
    });
    expect(dueAt([...read("/repo/cart.js"), ...edit])).toBe(28);
  });

  test("as soon as a newer read shows the same lines, but not for a read of another part", () => {
    const task = "Fix cart.js";
    expect(dueAt([...read("/repo/cart.js"), ...read("/repo/cart.js", 5)], { task })).toBe(6);
    const otherPart = read("/repo/cart.js", 5, sourceRead("cart", { from: 300 }));
    expect(dueAt([...read("/repo/cart.js"), ...otherPart], { task })).toBe(22);
  });

  test("no sooner for a read of a like file of the same name in another folder", () => {
    const task = "Compare the two cart.js";
    expect(dueAt([...read("/repo/old/cart.js"), ...read("/repo/new/cart.js", 5)], { task })).toBe(22);
    expect(dueAt([...read("/repo/old/cart.js"), ...read("./old/cart.js", 5)], { task })).toBe(6);
  });

  test("after 20 turns if it is another agent's report", () => {
    expect(dueAt(exchange("Task", { prompt: "Explore" }, PROSE))).toBe(22);
  });

  test("by the tiers in the settings, and sooner in Ultra", () => {
    expect(dueAt(read("/repo/cart.js"), { settings: { aggressive: { thresholds: { light: 12 } } } })).toBe(14);
    expect(dueAt(read("/repo/cart.js"), { level: "ultra" })).toBe(5);
  });
});

describe.each(["aggressive", "ultra"])("%s never summarises", (level) => {
  test.each([
    ["standing instructions", read("/repo/AGENTS.md", 1, PROSE), {}],
    ["a document that the user named", read("/repo/plan.md", 1, PROSE), { task: "Carry out plan.md" }],
    ["the issue that is being worked on", run("gh issue view 12", PROSE), {}],
    ["the user's answer to a question", exchange("AskUserQuestion", {}, PROSE), {}],
    ["a path that the user has spared", read("/repo/cart.js"), { settings: { neverShorten: { paths: ["cart.js"] } } }],
    [
      "a command that the user has spared",
      run("cd infra && terraform plan", PASSED),
      { settings: { neverShorten: { commands: ["terraform plan"] } } },
    ],
    [
      "the user's answer, as Cline sends it",
      [
        { role: "assistant", text: "Which one?", turn: 1 },
        { role: "user", text: `[ask_followup_question for 'Which one?'] Result:\n${PROSE}`, turn: 1 },
      ],
      {},
    ],
    ["anything with summaries off", read("/repo/cart.js"), { settings: { aggressive: { summarizerEnabled: false } } }],
  ])("%s", (_, items, options) => expect(dueAt(items, { ...options, level })).toBeNull());
});

describe("in Balanced a result of turn 1 is due", () => {
  const dueInBalanced = (items, options) => dueAt(items, { level: "balanced", recalls: true, ...options });

  test("after 20 turns if it is a file, and 40 after its last edit", () => {
    const edit = exchange("Edit", { file_path: "/repo/cart.js" }, "Done", { turn: 7 });
    expect(dueInBalanced(read("/repo/cart.js"))).toBe(22);
    expect(dueInBalanced([...read("/repo/cart.js"), ...edit])).toBe(48);
  });

  test("after 5 turns if it is a dependency's file", () => {
    expect(dueInBalanced(read("/repo/node_modules/cart/index.js"))).toBe(7);
  });

  test("only if the agent can get it back", () => {
    expect(dueInBalanced(run("npm test", PASSED))).toBe(5);
    expect(dueInBalanced(run("npm test", PASSED), { recalls: false })).toBeNull();
    expect(dueInBalanced(read("/repo/cart.js"), { recalls: false })).toBe(22);
  });

  test("later after misses, and never if it was missed itself", () => {
    expect(dueInBalanced(read("/repo/cart.js"), { misses: 2 })).toBe(26);
    expect(dueInBalanced(read("/repo/cart.js"), { missedFiles: ["cart.js"] })).toBeNull();
  });
});
