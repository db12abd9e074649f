import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Fastify from "fastify";
import { pino } from "pino";
import { onTestFinished } from "vitest";
import { Events } from "../../src/main/events.ts";
import { createApi } from "../../src/main/gateway/api/api.ts";
import { serveRecords } from "../../src/main/gateway/api/records.ts";
import { createServices } from "../../src/main/gateway/services.ts";
import { recorderFor } from "../../src/main/records/recorder.ts";
import { openDatabase } from "../../src/main/store/database.ts";
import { SettingsStore } from "../../src/main/store/settings.ts";
import { createClient } from "../../src/shared/api/client.ts";
import { scratchDir } from "../support/gateway.js";
import { recordWith } from "../support/records.js";

/** The record routes on a real socket and database, with records added by hand, so that their dates can be chosen. */
export async function startRecords(dataDir = scratchDir()) {
  const { db } = openDatabase(dataDir);
  const app = Fastify();
  const events = new Events();
  const logged = [];
  const host = {
    address: {},
    db,
    dataDir,
    env: { HOME: dataDir },
    events,
    log: pino({}, { write: (line) => logged.push(JSON.parse(line)) }),
    settings: new SettingsStore(db, events, {}),
  };
  const services = createServices(host, { erase() {} });
  const records = recorderFor(services.archive, host);
  serveRecords(createApi(app, "token"), services);
  const url = await app.listen({ host: "127.0.0.1", port: 0 });
  onTestFinished(() => app.close().then(() => db.close()));
  const { call } = createClient({ url, token: "token" });
  return {
    ...host,
    url,
    call,
    logged,
    add(fields, views = []) {
      const record = recordWith(fields);
      records.add(record, views);
      return record;
    },
    overview: (query) => call("getOverview", { query }),
    retain: (retention) => host.settings.updateGateway({ retention }, () => {}),
    sweep: () => services.sweep(),
    isOnDisk: (text) => readdirSync(dataDir).some((name) => readFileSync(join(dataDir, name)).includes(text)),
  };
}
