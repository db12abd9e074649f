// Kills the gateway under load, again and again, and checks the store and every conversation's history afterwards.
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Database from "better-sqlite3";
import { isEqual } from "es-toolkit";
import { plainReply } from "../support/provider.js";
import { times } from "../support/results.js";
import { ask } from "../support/sockets.js";
import { ASK, anthropic, testRun } from "../support/wires.js";
import { onRig } from "./support/rig.js";

const KILLS = 20;
const AGENTS = 8;
const MODES = ["rtk", "lite", "off", "stacked"];

function faultsOf(dataDir) {
  const db = new Database(join(dataDir, "pith.db"), { readonly: true });
  const count = (sql) => db.prepare(sql).pluck().get();
  const faults = [
    db.pragma("integrity_check", { simple: true }) !== "ok",
    db.pragma("foreign_key_check").length,
    count("SELECT count(*) FROM ledger_entries WHERE parent NOT IN (SELECT id FROM ledger_entries)"),
    count("SELECT count(*) FROM requests") !==
      count(`SELECT total(requests) FROM request_sums
        WHERE scope = 'days' AND facet = 'total' AND agent = '*' AND project = '*'`),
  ];
  db.close();
  return faults.filter(Boolean).length;
}

export default () =>
  onRig(async ({ provider, startPith }) => {
    // An agent takes a step only once it has had an answer, and otherwise sends the same request again.
    const agents = times(AGENTS, (id) => ({ id, steps: [{ user: `${ASK.user} (${id})` }], answered: [] }));
    const seen = { requests: 0, rewrites: 0, faults: 0 };
    provider.respond = ({ url, body }) => {
      const agent = agents[body.metadata.id];
      agent.received = anthropic.results(body);
      seen.requests++;
      if (!isEqual(agent.received.slice(0, agent.answered.length), agent.answered)) seen.rewrites++;
      return plainReply(url);
    };
    async function work(agent, url, answered) {
      const { id, steps } = agent;
      const send = () =>
        ask(url + anthropic.path, { body: anthropic.body(steps, { metadata: { id } }) }).catch(() => {});
      while ((await send())?.status === 200) {
        agent.answered = agent.received;
        steps.push(testRun(`a${id}_${steps.length}`));
        answered();
      }
    }

    for (let round = 0; round <= KILLS; round++) {
      const pith = await startPith("crashing");
      seen.faults += (await pith.client.call("getStatus")).problems.length + faultsOf(pith.dataDir);
      await pith.configure({ defaultMode: MODES[round % MODES.length] });
      const flowing = Promise.withResolvers();
      const working = agents.map((agent) => work(agent, pith.url, flowing.resolve));
      await flowing.promise;
      await sleep(100 + ((round * 137) % 700));
      await Promise.all([pith.kill(), ...working]);
    }
    return [
      { name: `requests between ${KILLS} kills`, value: seen.requests, atLeast: KILLS * AGENTS },
      { name: "requests that changed what had been sent", value: seen.rewrites, atMost: 0 },
      { name: "faults found in the store", value: seen.faults, atMost: 0 },
    ];
  });
