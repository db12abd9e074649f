import { accessSync, constants, existsSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import Database from "better-sqlite3";
import { uniq, uniqBy } from "es-toolkit";
import type { AgentStatus, Fault } from "../../shared/api/agents.ts";
import { effectOf, spendAgainst } from "../../shared/limit-notes.ts";
import { type GatewaySettings, gatewaySettingsSchema } from "../../shared/settings/gateway.ts";
import { type FoundGateway, findGateway } from "../data-dir.ts";
import { listenOnLoopback } from "../gateway/loopback.ts";
import { isOwnAddress } from "../own-address.ts";
import { missingKey } from "../routing/providers.ts";
import { Upstream } from "../routing/upstream.ts";
import { assertUsable, DATABASE_FILE, NewerDatabaseError } from "../store/database.ts";
import { Documents } from "../store/documents.ts";
import type { PinnedSettings } from "../store/settings.ts";
import { agentsHere, describeAgent } from "./agents-here.ts";
import type { GatewayFlags } from "./options.ts";

const PROBE_MS = 5000;

export type DoctorFlags = GatewayFlags & PinnedSettings;

interface Check {
  name: string;
  found: string;
  faults: Fault[];
}

const check = (name: string, found: string, ...faults: Fault[]): Check => ({ name, found, faults });

async function checkPort(port: number): Promise<Check> {
  try {
    (await listenOnLoopback(createServer(), port)).close();
    return check("Port", `${port} is free`, {
      problem: "Pith is not running.",
      remedy: "Open the app, or run `pith serve`.",
    });
  } catch (error) {
    const reserved = (error as NodeJS.ErrnoException).code === "EACCES";
    return check("Port", `${port} is not available`, {
      problem: reserved ? `Port ${port} is reserved.` : `Another program has port ${port}.`,
      remedy: `${reserved ? "Choose" : "Stop it, or choose"} another port with --port or PITH_PORT.`,
    });
  }
}

async function checkGateway({ url, client }: FoundGateway): Promise<{ result: Check; settings?: GatewaySettings }> {
  const { problems, dataDir } = await client.call("getStatus");
  const faults = problems.map((problem) => ({ problem, remedy: "Restart Pith once the store is in order." }));
  const view = await client.call("getGatewaySettings").catch(() => {
    faults.push({ problem: "It refuses this data directory's token.", remedy: `Add --data-dir ${dataDir}.` });
  });
  return { result: check("Port", `Pith answers at ${url}`, ...faults), settings: view?.settings };
}

/** Read-only: opening the store as the gateway does would set a damaged file aside. */
function checkStore(dataDir: string): { result: Check; settings?: GatewaySettings } {
  const file = join(dataDir, DATABASE_FILE);
  if (!existsSync(file)) return { result: check("Store", `${file} will be created at the first start`) };
  const failed = (problem: string, remedy: string) => ({ result: check("Store", file, { problem, remedy }) });
  try {
    for (const path of [dataDir, file]) accessSync(path, constants.R_OK | constants.W_OK);
  } catch (error) {
    return failed(`It cannot be written (${(error as Error).message}).`, "Correct its owner or its mode.");
  }
  const db = new Database(file, { readonly: true });
  try {
    assertUsable(db);
    const settings = gatewaySettingsSchema.parse(new Documents(db, "settings").get("gateway") ?? {});
    return { result: check("Store", file), settings };
  } catch (error) {
    if (error instanceof NewerDatabaseError)
      return failed("It is from a newer Pith.", "Update Pith, or use another --data-dir.");
    return failed(
      `It is damaged (${(error as Error).message}).`,
      "Restart Pith: it sets the file aside and begins anew.",
    );
  } finally {
    db.close();
  }
}

/** Connects as the gateway does, with no key. Any status shows that the host answers. */
async function checkUpstream(url: string, port: number): Promise<Check> {
  const failed = (problem: string, remedy: string) => check("Upstream", url, { problem, remedy });
  if (isOwnAddress(url, port)) return failed("It is Pith's own address.", "Set it to the provider's URL.");
  let upstream: Upstream | undefined;
  try {
    upstream = new Upstream(process.env);
    await upstream.send({ method: "HEAD", url, headers: {}, signal: AbortSignal.timeout(PROBE_MS) });
    return check("Upstream", `${url} answers`);
  } catch (error) {
    return failed(`It does not answer (${(error as Error).message}).`, "Check the URL, the network and HTTPS_PROXY.");
  } finally {
    await upstream?.close();
  }
}

/** The providers that the user added. Only the gateway knows whether it has their keys. */
async function checkProviders({ client, port }: FoundGateway): Promise<Check[]> {
  const { providers } = await client.call("listProviders");
  const checks = providers
    .filter(({ builtIn }) => !builtIn)
    .map(async (provider) => {
      const urls = uniqBy(Object.values(provider.urls), (url) => new URL(url).origin);
      const faults = (await Promise.all(urls.map((url) => checkUpstream(url, port)))).flatMap(({ faults }) => faults);
      const lack = missingKey(provider);
      if (lack)
        faults.push({ problem: `It has no key: ${lack}.`, remedy: "Set it and restart Pith, or store the key." });
      return check(`Provider ${provider.id}`, urls.join(", "), ...faults);
    });
  return Promise.all(checks);
}

/** Only while it refuses calls, which is what brings a user to the doctor. */
async function checkDailyLimit({ client }: FoundGateway): Promise<Check[]> {
  const limit = await client.call("getDailyLimit");
  const fault = { problem: `${effectOf(limit)}.`, remedy: "Raise it or switch it off in Settings: run `pith open`." };
  return limit.reached && limit.refuse ? [check("Daily limit", `reached, ${spendAgainst(limit)}`, fault)] : [];
}

const checkAgent = (agent: AgentStatus): Check => check(agent.name, describeAgent(agent), ...agent.faults);

export async function runChecks(flags: DoctorFlags): Promise<Check[]> {
  const store = checkStore(flags.dataDir);
  const gateway = await findGateway(flags.dataDir, flags.port);
  const live = gateway && (await checkGateway(gateway));
  const settings = live?.settings ?? { ...(store.settings ?? gatewaySettingsSchema.parse({})), ...flags };
  const port = gateway?.port ?? settings.port;
  const known = gateway && live?.settings ? (await gateway.client.call("listAgents")).agents : [];
  const agents = agentsHere(flags.dataDir, port, gateway && known);
  const chained = agents.flatMap(({ connected, upstreams }) => (connected ? upstreams : []));
  const upstreams = uniq([settings.anthropicUrl, settings.openaiUrl, settings.geminiUrl, ...chained]);
  return [
    live?.result ?? (await checkPort(port)),
    store.result,
    ...(await Promise.all(upstreams.map((url) => checkUpstream(url, port)))),
    ...(gateway && live?.settings ? await checkProviders(gateway) : []),
    ...(gateway ? await checkDailyLimit(gateway) : []),
    ...agents.map(checkAgent),
  ];
}
