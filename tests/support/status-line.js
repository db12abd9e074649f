import { execFileSync } from "node:child_process";
import { expect } from "@playwright/test";

/** Makes a session at the gateway, and runs a status line's command for it as Claude Code would, with no PATH. */
export async function expectStatusLine(command, url) {
  const body = JSON.stringify({ model: "claude-sonnet-4-5", messages: [{ role: "user", content: "Hello" }] });
  const headers = { "x-claude-code-session-id": "one" };
  await (await fetch(`${url}/v1/messages`, { method: "POST", headers, body })).text();
  const options = { env: {}, input: '{"session_id":"one"}', encoding: "utf8" };
  await expect
    .poll(() => execFileSync("/bin/sh", ["-c", command], options), { timeout: 30_000 })
    .toMatch(/^Pith: spent/);
}
