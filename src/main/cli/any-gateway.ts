import { createClient } from "../../shared/api/client.ts";
import { type FoundGateway, gatewayToJoin } from "../data-dir.ts";
import { lastPort, rememberPort } from "../last-port.ts";
import type { PinnedSettings } from "../store/settings.ts";
import type { GatewayFlags } from "./options.ts";

/**
 * Acts on the running gateway, or on one started for this command alone. That one takes any free port and is not
 * announced, so that nothing comes to depend on it.
 */
export async function withAnyGateway(
  { dataDir, port, anthropicUrl, openaiUrl, geminiUrl }: GatewayFlags & PinnedSettings,
  act: (gateway: FoundGateway) => Promise<void>,
): Promise<void> {
  const running = await gatewayToJoin(dataDir, port);
  if (running) return act(running);
  const { startGateway } = await import("../gateway/start.ts");
  const usualPort = lastPort(dataDir);
  const env = { ...process.env, PITH_RECONNECT: "0" };
  const gateway = await startGateway({ dataDir, port: 0, anthropicUrl, openaiUrl, geminiUrl, env });
  rememberPort(dataDir, usualPort);
  try {
    const client = createClient(gateway);
    // Only this start knows of them: the next one finds a new, sound database.
    for (const problem of (await client.call("getStatus")).problems) console.error(`pith: ${problem}`);
    await act({ ...gateway, client });
  } finally {
    await gateway.close();
  }
}
