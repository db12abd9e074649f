// What the agents put around their tools' output, as the real clients send it.
import { expect, test } from "vitest";
import { readItem } from "../../src/main/reading/read-item.ts";
import { statusLinesOf } from "../../src/main/reading/wrappers.ts";

function lastOf(...results) {
  const items = results.map(([name, input, text], at) => ({ role: "tool", text, call: { id: `${at}`, name, input } }));
  const parts = readItem(items, items.length - 1);
  expect(parts.map((part) => part.text ?? part).join("")).toBe(items.at(-1).text);
  const status = parts.flatMap((part) => (typeof part === "string" ? statusLinesOf(part) : []));
  return { ...parts.find((part) => typeof part !== "string"), status };
}

const TEXT = "one\n\ttwo";
const make = { command: "make\nmake check" };
const qwenShell = (code, signal = "(none)") =>
  `Command: ${make.command}\nDirectory: (root)\nOutput: ${TEXT}\nError: (none)\nExit Code: ${code}\nSignal: ${signal}\nProcess Group PGID: (none)`;
const QWEN_CUT =
  "Tool output was too large and has been truncated.\nThe full output has been saved to: /t\nTo read it…\nThe marker…\n\nTruncated part of the output:\n";
const RUNNING =
  "<command with shellId: s-1 is still running after 30 seconds. Use read_bash to continue waiting for output.>";

test.each([
  ["run_shell_command", make, qwenShell(0), { kind: "shell", failed: false }],
  ["run_shell_command", make, QWEN_CUT + qwenShell(2), { kind: "shell", failed: true, status: ["Exit Code: 2"] }],
  ["run_shell_command", make, qwenShell("(none)", 15), { status: ["Exit Code: (none)", "Signal: 15"] }],
  ["read_file", { file_path: "/a" }, `Showing lines 6-7 of 40 total lines.\n\n---\n\n${TEXT}`, { kind: "file" }],
  [
    "edit",
    { file_path: "/a" },
    `The file: /a has been updated. Showing lines 1-2 of 2 from the edited file:\n\n---\n\n${TEXT}`,
    { kind: "file" },
  ],
  ["grep_search", {}, `Found 2 matches for pattern "o" in the workspace directory:\n---\n${TEXT}`, { kind: "search" }],
  ["glob", {}, `Found 2 file(s) matching "*" in the workspace directory:\n---\n${TEXT}`, { kind: "listing" }],

  ["bash", make, `${TEXT}\n<shellId: 0 completed with exit code 3>`, { kind: "shell", failed: true }],
  ["bash", { command: "cat a" }, `${TEXT}\n<shellId: 1 completed with exit code 0>`, { kind: "file", failed: false }],
  ["bash", make, `${TEXT}\n${RUNNING}`, { failed: undefined, status: [RUNNING] }],
  ["view", { path: "/a", view_range: [5, 6] }, TEXT, { kind: "file", ranges: 1 }],
  ["rg", { pattern: "o", paths: "." }, TEXT, { kind: "search", repeatable: true }],

  [
    "bash",
    make,
    `${TEXT}\n\n[Showing lines 9-10 of 10. Full output: /t]\n\nCommand exited with code 3`,
    { failed: true },
  ],
  ["bash", make, `${TEXT}\n\nCommand timed out after 5 seconds`, { status: ["Command timed out after 5 seconds"] }],
  ["read", { path: "a", offset: 5 }, `${TEXT}\n\n[39 more lines in file. Use offset=8 to continue.]`, { kind: "file" }],
  ["grep", {}, `${TEXT}\n\n[100 matches limit reached. Use limit=200 for more, or refine pattern]`, { kind: "search" }],
])("%s with %j is parted from its wrapper in %j", (name, input, text, passage) => {
  expect(lastOf([name, input, text])).toMatchObject({ text: TEXT, ...passage });
});

test.each([
  ["make", "<command started in background with shellId: s-1>", "shell"],
  ["make", `${"busy\n".repeat(400)}${RUNNING}`, "shell"],
  ["cat a.py", `x\n${RUNNING}`, "file"],
  ["make", "<command started in background with shellId: other>", "file"],
])("Copilot CLI's poll of %j has that command's kind, or else counts as a file", (command, started, kind) => {
  const poll = ["read_bash", '{"shellId":"s-1"}', `${TEXT}\n<shellId: s-1 completed with exit code 0>`];
  expect(lastOf(["bash", { command }, started], poll)).toMatchObject({ text: TEXT, kind });
});
