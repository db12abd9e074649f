// Whether advice is quick with a month of heavy traffic, and a repeated head costs the same whatever its size.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { median, range } from "es-toolkit";
import { pino } from "pino";
import { Measurer } from "../../src/main/accounting/measure.ts";
import { countTokens } from "../../src/main/accounting/tokenizer.ts";
import { anthropic } from "../../src/main/dialects/anthropic.ts";
import { Events } from "../../src/main/events.ts";
import { adviceOf } from "../../src/main/records/advice/advice.ts";
import { openDatabase } from "../../src/main/store/database.ts";
import { RequestSums } from "../../src/main/store/request-sums.ts";
import { SettingsStore } from "../../src/main/store/settings.ts";
import { DAY_MS } from "../../src/main/time.ts";
import { CORE, SPARE, tool } from "../support/advice.js";
import { recordWith } from "../support/records.js";

const REQUESTS = 200_000;
const CALLS_PER_SESSION = 25;
const PROJECTS = 20;

function promptWith(count, version = 0) {
  const served = range(count).map((at) => tool(`mcp__server${at % 6}__tool${at}`, 20));
  const tools = [...CORE, ...SPARE, ...served, tool(`Own${version}`, 5)];
  const messages = [{ role: "assistant", content: [{ type: "tool_use", id: "a", name: "Bash", input: {} }] }];
  return anthropic.read({ tools, messages });
}

async function msOf(act, runs) {
  const times = [];
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    await act();
    times.push(performance.now() - start);
  }
  return median(times);
}

export default async function measure() {
  const dataDir = mkdtempSync(join(tmpdir(), "pith-bench-"));
  const { db } = openDatabase(dataDir);
  const events = new Events();
  const host = { db, dataDir, events, env: { HOME: dataDir }, address: { port: 1 }, log: pino() };
  const advice = adviceOf(
    { ...host, settings: new SettingsStore(db, events, {}) },
    { sums: new RequestSums(db), measurer: new Measurer(async (texts) => texts.map(countTokens)), audit: () => null },
  );
  const observe = (prompt, tools, fields) =>
    advice.observe({
      prompt,
      record: recordWith(fields),
      past: {},
      prefix: { model: "m", tools, system: "", markers: [300_000] },
      shed: () => 0,
    });
  try {
    const now = Date.now();
    db.pragma("temp_store = MEMORY");
    db.exec("BEGIN");
    // Each project's head changes every day.
    for (let session = 0, sessions = REQUESTS / CALLS_PER_SESSION; session < sessions; session++) {
      const [project, age] = [`/projects/${session % PROJECTS}`, 29 * (1 - session / sessions)];
      const version = `${session % PROJECTS}_${Math.floor(age)}`;
      const prompt = promptWith(60, version);
      const fields = { project, conversation: `c${session}`, timestamp: now - age * DAY_MS };
      for (let call = 0; call < CALLS_PER_SESSION; call++) await observe(prompt, version, fields);
    }
    db.exec("COMMIT");
    if (advice.report().items.length < 7) throw new Error("The traffic gave no advice.");
    const reportMs = await msOf(advice.report, 11);
    const readRows = () => [
      db.prepare("SELECT * FROM head_uses").all(),
      db
        .prepare("SELECT parts FROM heads")
        .pluck()
        .all()
        .map((parts) => JSON.parse(parts)),
    ];
    const readMs = await msOf(readRows, 11);
    const [small, large] = [promptWith(0), promptWith(500)];
    const smallMs = await msOf(() => observe(small, "small", { conversation: "small" }), 501);
    const largeMs = await msOf(() => observe(large, "large", { conversation: "large" }), 501);
    return [
      { name: "advice on 200,000 requests", value: reportMs, unit: "ms" },
      { name: "that, against reading its rows", value: reportMs / readMs, unit: "times", atMost: 4 },
      { name: "noting a repeated head, after the answer", value: smallMs, unit: "ms" },
      { name: "that with 500 more tools", value: largeMs / smallMs, unit: "times", atMost: 1.5 },
    ];
  } finally {
    db.close();
    rmSync(dataDir, { recursive: true });
  }
}
