import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { onTestFinished } from "vitest";
import { claudeCode } from "./clients.js";

/** Keeps Claude Code open. Returns a function that sends a message and waits for the end of the answer. */
export function openSession({ project, env }, model) {
  const streaming = ["--input-format", "stream-json", "--output-format", "stream-json", "--verbose"];
  const [program, ...args] = [...claudeCode.command(model).toSpliced(2, 1), ...streaming];
  const child = spawn(program, args, { cwd: project, env, stdio: ["pipe", "pipe", "ignore"] });
  onTestFinished(() => child.kill() && once(child, "exit"));
  const lines = createInterface(child.stdout).on(
    "line",
    (line) => JSON.parse(line).type === "result" && lines.emit("result"),
  );
  return (content) => {
    child.stdin.write(`${JSON.stringify({ type: "user", message: { role: "user", content } })}\n`);
    return once(lines, "result");
  };
}
