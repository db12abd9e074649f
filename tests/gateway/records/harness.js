import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Fastify from "fastify";
import { pino } from "pino";
import { onTestFinished } from "vitest";
import { Events } from "../../../src/main/gateway/events.ts";
import { createApi } from "../../../src/main/gateway/management/api.ts";
import { mountRecords } from "../../../src/main/gateway/records/mount.ts";
import { SettingsStore } from "../../../src/main/gateway/settings-store.ts";
import { openDatabase } from "../../../src/main/store/database.ts";
import { createClient } from "../../../src/shared/api/client.ts";
import { scratchDir } from "../../support/gateway.js";
import { recordWith } from "../../support/records.js";

/** The record routes on a real socket and database, with records added by hand, so that their dates can be chosen. */
export async function startRecords(dataDir = scratchDir()) {
  const { db } = openDatabase(dataDir);
  const app = Fastify();
  const events = new Events();
  const logged = [];
  const core = {
    api: createApi(app, "token"),
    db,
    dataDir,
    events,
    log: pino({}, { write: (line) => logged.push(JSON.parse(line)) }),
    settings: new SettingsStore(db, events, {}),
    hooks: { sweep: [], erase: [] },
  };
  const records = mountRecords(core);
  const url = await app.listen({ host: "127.0.0.1", port: 0 });
  onTestFinished(() => app.close().then(() => db.close()));
  const { call } = createClient({ url, token: "token" });
  return {
    ...core,
    url,
    call,
    logged,
    add(fields, views = []) {
      const record = recordWith(fields);
      records.add(record, views);
      return record;
    },
    overview: (query) => call("getOverview", { query }),
    retain: (retention) => core.settings.updateGateway({ retention }, () => {}),
    sweep: () => core.hooks.sweep[0](),
    isOnDisk: (text) => readdirSync(dataDir).some((name) => readFileSync(join(dataDir, name)).includes(text)),
  };
}
