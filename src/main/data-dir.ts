import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { type Client, createClient } from "../shared/api/client.ts";
import { lastPort } from "./last-port.ts";
import { newSecret, secretsIn } from "./secret.ts";

const TOKEN_FILE = "token";
const SECRET_FILE = "secret";
const PROBE_MS = 2000;

function readText(dataDir: string, name: string): string | undefined {
  const file = join(dataDir, name);
  return existsSync(file) ? readFileSync(file, "utf8").trim() || undefined : undefined;
}

export const readToken = (dataDir: string): string | undefined => readText(dataDir, TOKEN_FILE);

/** A file that holds anything else is replaced at the next start. */
export const readSecret = (dataDir: string): string | undefined => secretsIn(readText(dataDir, SECRET_FILE) ?? "")[0];

/** Makes the token and the secret, where they are missing. */
export function ensureToken(dataDir: string): string {
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  if (!readSecret(dataDir)) writeFileSync(join(dataDir, SECRET_FILE), newSecret(), { mode: 0o600 });
  const saved = readToken(dataDir);
  if (saved) return saved;
  const token = randomBytes(32).toString("base64url");
  writeFileSync(join(dataDir, TOKEN_FILE), token, { mode: 0o600 });
  return token;
}

export const gatewayUrl = (port: number): string => `http://127.0.0.1:${port}`;

/** The token rides in the fragment, which a browser never sends. */
export const dashboardLink = (url: string, token: string): string => `${url}/#token=${token}`;

export interface FoundGateway {
  url: string;
  port: number;
  token?: string;
  client: Client;
}

/** The Pith gateway that answers on the port, if one does. */
export async function findGateway(dataDir: string, port = lastPort(dataDir)): Promise<FoundGateway | undefined> {
  const url = gatewayUrl(port);
  // Every launch asks this, and `fetch` takes a tenth of a second to load.
  const asking = get(`${url}/health`, { agent: false, signal: AbortSignal.timeout(PROBE_MS) }).on("error", () => {});
  const health = await once(asking, "response")
    .then(([response]) => json(response) as Promise<{ name?: string } | null>)
    .catch(() => undefined);
  if (health?.name !== "pith") return undefined;
  const token = readToken(dataDir);
  return { url, port, token, client: createClient({ url, token }) };
}

/** The running gateway, if it is this data directory's. The port may have passed to another, which refuses our token. */
export async function ownGateway(dataDir: string, port?: number): Promise<FoundGateway | undefined> {
  const gateway = readToken(dataDir) ? await findGateway(dataDir, port) : undefined;
  return gateway?.client.call("getGatewaySettings").then(
    () => gateway,
    () => undefined,
  );
}

/** The gateway on the port, or else this directory's own: a second one there would take over its agents. */
export async function gatewayToJoin(dataDir: string, port?: number): Promise<FoundGateway | undefined> {
  if (port === undefined) return findGateway(dataDir);
  return (await findGateway(dataDir, port)) ?? ownGateway(dataDir);
}
