import type { AddressInfo } from "node:net";
import { omitBy } from "es-toolkit";
import Fastify, { type FastifyInstance } from "fastify";
import type { DestinationStream } from "pino";
import { settingsEndpoints } from "../../shared/api/settings.ts";
import { ensureToken, gatewayUrl, rememberPort } from "../data-dir.ts";
import { defaultDataDir } from "../paths.ts";
import { openDatabase } from "../store/database.ts";
import { VERSION } from "../version.ts";
import { WorkerCaller } from "../worker-calls.ts";
import { type Core, runHooks } from "./core.ts";
import { Events } from "./events.ts";
import { mountFeatures } from "./features.ts";
import { refusalOf } from "./guard.ts";
import { MAX_BODY_BYTES } from "./limits.ts";
import { openLog } from "./log.ts";
import { createApi } from "./management/api.ts";
import { UPSTREAM_KEYS } from "./management/settings-routes.ts";
import { isOwnAddress } from "./own-address.ts";
import { type PinnedSettings, SettingsStore } from "./settings-store.ts";
import { Shortener } from "./shortener.ts";

const FIRST_SWEEP_MS = 10_000;
const SWEEP_MS = 3_600_000;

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
  close(): Promise<void>;
}

/** Rejects with an error whose message is one line with the remedy. */
export async function startGateway(options: GatewayOptions = {}): Promise<Gateway> {
  const { dataDir = defaultDataDir(), env = process.env, echo, ...flags } = options;
  const token = ensureToken(dataDir);
  const { db, problem } = openDatabase(dataDir);
  const log = openLog(dataDir, echo);
  const app = createServer();
  const events = new Events();
  const tokenWorker = new WorkerCaller<readonly string[], number[]>("accounting/token-worker");
  const shortener = new Shortener();
  const core: Core = {
    api: createApi(app, token),
    db,
    dataDir,
    env,
    log: log.logger,
    events,
    settings: new SettingsStore(
      db,
      events,
      omitBy(flags, (value) => value === undefined),
    ),
    url: "",
    port: 0,
    countTokens: async (texts) => (texts.length ? tokenWorker.call(texts) : []),
    shorten: (job) => shortener.run(job),
    hooks: { listening: [], sweep: [], erase: [log.erase, () => shortener.forget()], close: [] },
  };
  if (problem) core.log.warn(problem);

  const { traffic } = mountFeatures(core);
  const startedAt = Date.now();
  core.api.serve(settingsEndpoints.health, () => ({ status: "ok", name: "pith", version: VERSION }) as const);
  core.api.serve(settingsEndpoints.getStatus, () => ({
    version: VERSION,
    url: core.url,
    port: core.port,
    dataDir,
    logDir: log.dir,
    startedAt,
    lastRequestAt: traffic.lastRequestAt,
    activeRequests: traffic.activeRequests,
    problems: problem ? [problem] : [],
  }));

  const sweep = () => runHooks(core, "sweep");
  const timers = [setTimeout(sweep, FIRST_SWEEP_MS), setInterval(sweep, SWEEP_MS)];
  async function close() {
    timers.forEach(clearTimeout);
    await app.close();
    await runHooks(core, "close");
    await Promise.all([tokenWorker.close(), shortener.close(), log.close()]);
    db.close();
  }

  try {
    await listen(app, core.settings);
  } catch (error) {
    await close();
    throw error;
  }
  core.port = (app.server.address() as AddressInfo).port;
  core.url = gatewayUrl(core.port);
  core.hooks.listening.unshift(() => rememberPort(dataDir, core.port));
  await runHooks(core, "listening");
  return { url: core.url, port: core.port, token, dataDir, close };
}

/** Routes check their input with zod, so Fastify need not spend the launch on loading its own schema compilers. */
const noSchemas = () => (): never => {
  throw new Error("Routes take no JSON schema.");
};

function createServer(): FastifyInstance {
  const app = Fastify({
    bodyLimit: MAX_BODY_BYTES,
    forceCloseConnections: true,
    schemaController: { compilersFactory: { buildValidator: noSchemas, buildSerializer: noSchemas } },
  });
  app.addHook("onRequest", (request, reply, proceed) => {
    const message = refusalOf(request.raw);
    if (message) reply.status(403).send({ error: { message } });
    else proceed();
  });
  return app;
}

async function listen(app: FastifyInstance, { gateway }: SettingsStore): Promise<void> {
  const { port } = gateway;
  const loop = UPSTREAM_KEYS.find((key) => isOwnAddress(gateway[key], port));
  if (loop) throw new Error(`The upstream ${gateway[loop]} is Pith's own address. Set it to the provider's URL.`);
  try {
    await app.listen({ host: "127.0.0.1", port });
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code !== "EADDRINUSE" && code !== "EACCES") throw error;
    const cause = code === "EACCES" ? "is reserved. Choose" : "is in use. Stop the program that has it, or choose";
    throw Object.assign(new Error(`Port ${port} ${cause} another port with --port or PITH_PORT.`), { code });
  }
}
