import { createClient } from "../../shared/api/client.ts";
import { type FoundGateway, findGateway, lastPort, readToken, rememberPort } from "../data-dir.ts";
import type { PinnedSettings } from "../gateway/settings-store.ts";
import type { GatewayFlags } from "./options.ts";

/** The running gateway, if it is this data directory's. The port may have passed to another, which refuses our token. */
export async function ownGateway({ dataDir, port }: GatewayFlags): Promise<FoundGateway | undefined> {
  const gateway = readToken(dataDir) ? await findGateway(dataDir, port) : undefined;
  return gateway?.client.call("getGatewaySettings").then(
    () => gateway,
    () => undefined,
  );
}

/**
 * Acts on the running gateway, or on one started for this command alone. That one takes any free port and is not
 * announced, so that nothing comes to depend on it.
 */
export async function withAnyGateway(
  { dataDir, port, anthropicUrl, openaiUrl, geminiUrl }: GatewayFlags & PinnedSettings,
  act: (gateway: FoundGateway) => Promise<void>,
): Promise<void> {
  const running = (await findGateway(dataDir, port)) ?? (await ownGateway({ dataDir }));
  if (running) return act(running);
  const { startGateway } = await import("../gateway/start.ts");
  const usualPort = lastPort(dataDir);
  const env = { ...process.env, PITH_RECONNECT: "0" };
  const gateway = await startGateway({ dataDir, port: 0, anthropicUrl, openaiUrl, geminiUrl, env });
  rememberPort(dataDir, usualPort);
  try {
    await act({ ...gateway, client: createClient(gateway) });
  } finally {
    await gateway.close();
  }
}
