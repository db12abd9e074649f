import { existsSync } from "node:fs";
import { join } from "node:path";
import { omitBy } from "es-toolkit";
import Fastify, { type FastifyInstance } from "fastify";
import type { DestinationStream } from "pino";
import { settingsEndpoints } from "../../shared/api/settings.ts";
import { ensureToken, gatewayUrl } from "../data-dir.ts";
import { Events } from "../events.ts";
import { rememberPort, wasUsed } from "../last-port.ts";
import { openLog } from "../log.ts";
import { isOwnAddress } from "../own-address.ts";
import { defaultDataDir } from "../paths.ts";
import { DATABASE_FILE, openDatabase } from "../store/database.ts";
import { type PinnedSettings, SettingsStore } from "../store/settings.ts";
import { HOUR_MS } from "../time.ts";
import { VERSION } from "../version.ts";
import { createApi } from "./api/api.ts";
import { ROUTES } from "./api/routes.ts";
import { UPSTREAM_KEYS } from "./api/settings.ts";
import { refusalOf } from "./guard.ts";
import { MAX_BODY_BYTES } from "./limits.ts";
import { type Listening, listenOnLoopback } from "./loopback.ts";
import { serveProxy } from "./proxy/serve.ts";
import { createServices } from "./services.ts";

const FIRST_SWEEP_MS = 10_000;

/** Port and URLs, where given, outrank the saved settings for this run. Port 0 takes any free one. */
export interface GatewayOptions extends PinnedSettings {
  dataDir?: string;
  env?: NodeJS.ProcessEnv;
  /** Also gets every log line. */
  echo?: DestinationStream;
}

export interface Gateway {
  url: string;
  port: number;
  token: string;
  dataDir: string;
  /** Removes what has expired. It also runs by itself, soon after the start and then hourly. */
  sweep(): Promise<void>;
  close(): Promise<void>;
}

/** Rejects with an error whose message is one line with the remedy. */
export async function startGateway(options: GatewayOptions = {}): Promise<Gateway> {
  const { dataDir = defaultDataDir(), env = process.env, echo, ...flags } = options;
  const hasLostStore = wasUsed(dataDir) && !existsSync(join(dataDir, DATABASE_FILE));
  const token = ensureToken(dataDir);
  const { db, problem } = openDatabase(dataDir);
  const log = openLog(dataDir, echo);
  const app = createServer();
  const events = new Events();
  const settings = new SettingsStore(
    db,
    events,
    omitBy(flags, (value) => value === undefined),
  );
  const address = { url: "", port: 0 };
  const services = createServices({ dataDir, env, db, log: log.logger, events, settings, address }, log);
  if (problem) log.logger.warn(problem);

  const api = createApi(app, token);
  for (const serve of ROUTES) serve(api, services);
  const traffic = serveProxy(api, services);
  const startedAt = Date.now();
  api.serve(settingsEndpoints.health, () => ({ status: "ok", name: "pith", version: VERSION }) as const);
  api.serve(settingsEndpoints.getStatus, () => ({
    version: VERSION,
    ...address,
    dataDir,
    logDir: log.dir,
    startedAt,
    lastRequestAt: traffic.lastRequestAt,
    activeRequests: traffic.activeRequests,
    problems: problem ? [problem] : [],
  }));

  const { agents, catalogs, eachOf, slm, sweep, upstream } = services;
  // A gateway that `pith run` starts for one run leaves the agents' files alone, and so does one whose port is taken.
  const ownsAgents = () => address.port && env.PITH_RECONNECT !== "0";
  const timers = [setTimeout(sweep, FIRST_SWEEP_MS), setInterval(sweep, HOUR_MS)];
  let listening: Listening | undefined;
  async function close() {
    timers.forEach(clearTimeout);
    listening?.close();
    app.server.closeAllConnections();
    await app.close();
    await eachOf("close", [() => ownsAgents() && agents.restoreAll(), () => upstream.close(), traffic.settled]);
    await services.close();
    await log.close();
    db.close();
  }

  try {
    listening = await listen(app, settings);
  } catch (error) {
    await close();
    throw error;
  }
  address.port = listening.port;
  address.url = gatewayUrl(address.port);
  await eachOf("start", [
    () => (hasLostStore || problem) && services.ledger.noteLoss(),
    () => rememberPort(dataDir, address.port),
    () => ownsAgents() && agents.reconnectAll(),
    () => void catalogs.filters.globalFiles(),
    () => void slm.followSettings(),
  ]);
  return { ...address, token, dataDir, sweep, close };
}

/** Routes check their input with zod, so Fastify need not spend the launch on loading its own schema compilers. */
const noSchemas = () => (): never => {
  throw new Error("Routes take no JSON schema.");
};

function createServer(): FastifyInstance {
  const app = Fastify({
    bodyLimit: MAX_BODY_BYTES,
    schemaController: { compilersFactory: { buildValidator: noSchemas, buildSerializer: noSchemas } },
  });
  app.addHook("onRequest", (request, reply, proceed) => {
    const message = refusalOf(request.raw);
    if (message) reply.status(403).send({ error: { message } });
    else proceed();
  });
  return app;
}

async function listen(app: FastifyInstance, { gateway }: SettingsStore): Promise<Listening> {
  const { port } = gateway;
  const loop = UPSTREAM_KEYS.find((key) => isOwnAddress(gateway[key], port));
  if (loop) throw new Error(`The upstream ${gateway[loop]} is Pith's own address. Set it to the provider's URL.`);
  await app.ready();
  try {
    return await listenOnLoopback(app.server, port);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code !== "EADDRINUSE" && code !== "EACCES") throw error;
    const cause = code === "EACCES" ? "is reserved. Choose" : "is in use. Stop the program that has it, or choose";
    throw Object.assign(new Error(`Port ${port} ${cause} another port with --port or PITH_PORT.`), { code });
  }
}
