// Pith's changes to one file, made and undone in every order.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { applyTweak, undoTweak } from "../../src/main/agents/tweaks.ts";
import { readTree } from "../support/files.js";
import { HOMES } from "./homes.js";
import { scratchHome } from "./scratch-home.js";

const ordersOf = (steps) =>
  steps.length ? steps.flatMap((step, at) => ordersOf(steps.toSpliced(at, 1)).map((rest) => [step, ...rest])) : [[]];
const ORDERS = ordersOf(["connect", 0, 1]);

const deny = (value) => ({ path: ["permissions", "deny"], value, append: true });
const CLAUDE = ["claude-code", ".claude/settings.json", [deny("Workflow"), deny("mcp__docs")]];
const CODEX = [
  "codex",
  ".codex/config.toml",
  [
    { path: ["mcp_servers", "docs", "enabled"], value: false },
    { path: ["features", "goals"], value: false },
  ],
];
const OPENCODE = [
  "opencode",
  ".config/opencode/opencode.json",
  ["docs", "git"].map((name) => ({ path: ["mcp", name, "enabled"], value: false })),
];
const GEMINI = [
  "gemini-cli",
  ".gemini/settings.json",
  ["docs", "git"].map((value) => ({ path: ["mcp", "excluded"], value, append: true })),
];

function machine([id, name, edits], text) {
  const agent = scratchHome(id, text === undefined ? {} : { [name]: text });
  const file = join(agent.home, name);
  const tweak = (step) => ({
    id: `t${step}`,
    title: "",
    at: 0,
    kinds: [],
    tools: [],
    edits: [{ file, ...edits[step] }],
  });
  return {
    ...agent,
    make: (step) => (step === "connect" ? agent.connect() : applyTweak(agent.connections, id, tweak(step))),
    undo: (step) => (step === "connect" ? agent.disconnect() : undoTweak(agent.connections, id, `t${step}`)),
    edit: (change) => writeFileSync(file, change(readFileSync(file, "utf8"))),
  };
}

describe.each([
  ["no file", CLAUDE, undefined],
  ["an empty object with a space in it", CLAUDE, "{ }"],
  ["an empty list over two lines", CLAUDE, '\uFEFF{\r\n  "permissions": {\r\n    "deny": [\r\n    ],\r\n  },\r\n}'],
  ["a lived-in file", CLAUDE, HOMES["claude-code"].files[CLAUDE[1]]],
  ["TOML", CODEX, "model = 'x' # fast\r\n[mcp_servers.docs]\r\ncommand = 'docs'"],
  ["a value to replace", OPENCODE, '{"mcp": {"docs": {"enabled":   true /* on */}, "git": {}}}'],
  ["no file of Gemini's", GEMINI, undefined],
])("%s", (_, agent, text) => {
  test("is as before, byte for byte, whatever the order", () => {
    const { home, make, undo, status } = machine(agent, text);
    const before = readTree(home);
    for (const made of ORDERS) {
      for (const undone of ORDERS) {
        made.forEach(make);
        for (const step of undone) {
          expect(status().faults).toEqual([]);
          undo(step);
        }
        expect(readTree(home), `${made} then ${undone}`).toEqual(before);
      }
    }
  }, 60_000);

  test("is as before Apply, though Pith has quit and started since", () => {
    const { home, make, undo, connections, target } = machine(agent, text);
    make("connect");
    const connected = readTree(home);
    make(0);
    connections.restoreAll();
    connections.reconnectAll(target());
    undo(0);
    expect(readTree(home)).toEqual(connected);
  });
});

test.each(ORDERS)("with an edit of the user's on top, no empty table is left: %s, %s, %s", (...undone) => {
  const { home, make, undo, edit } = machine(CLAUDE, '{\n  "model": "opus"\n}\n');
  for (const made of ORDERS) {
    made.forEach(make);
    edit((text) => text.replace("opus", "sonnet"));
    undone.forEach(undo);
    expect(readTree(home)[CLAUDE[1]], String(made)).toBe('{\n  "model": "sonnet"\n}\n');
    edit((text) => text.replace("sonnet", "opus"));
  }
});
