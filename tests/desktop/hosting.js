import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { Supervisor } from "../../src/main/desktop/gateway/supervisor.ts";
import { scratchDir } from "../support/gateway.js";
import { freePort } from "../support/installed.js";
import { startProvider } from "../support/provider.js";

export const OWN_SETTINGS = '{ "theme": "dark" }\n';

/** A supervisor that is not started yet, with a scratch home in which Claude Code has settings. */
export async function superviseScratch(order = {}) {
  const root = scratchDir();
  const settingsFile = join(root, ".claude/settings.json");
  mkdirSync(join(root, ".claude"));
  writeFileSync(settingsFile, OWN_SETTINGS);
  const provider = await startProvider();
  const supervisor = new Supervisor(
    { port: await freePort(), dataDir: join(root, "data"), anthropicUrl: provider.url, ...order },
    { HOME: root, USERPROFILE: root },
  );
  const workers = [];
  const keep = (worker) => workers.push(worker);
  const notices = [];
  process.on("worker", keep);
  supervisor.on("notice", ({ title }) => notices.push(title));
  onTestFinished(async () => {
    process.off("worker", keep);
    await supervisor.close();
    provider.close();
  });
  return {
    supervisor,
    notices,
    workers,
    agentSettings: () => readFileSync(settingsFile, "utf8"),
    connectAgent: () => supervisor.client.call("connectAgent", { params: { id: "claude-code" }, body: {} }),
  };
}
