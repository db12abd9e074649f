// Whether the cache lifetime that the advice picks is the one that a second run, under the other, shows to be cheaper.
import { join } from "node:path";
import Database from "better-sqlite3";
import { sumBy } from "es-toolkit";
import { readToken } from "../../src/main/data-dir.ts";
import { DATABASE_FILE } from "../../src/main/store/database.ts";
import { createClient } from "../../src/shared/api/client.ts";
import { hasRecordings, replayed } from "./support/replay.js";

/** Each conversation's bill, what the advice makes of it alone, and its verdict on them all. */
async function under(lifetime) {
  const run = { conversations: [] };
  let before = 0;
  async function afterEach({ costAfter }, { port, dataDir }) {
    const db = new Database(join(dataDir, DATABASE_FILE), { readonly: true });
    const hourDearerBy = db.prepare("SELECT total(hour_tokens - five_tokens) FROM head_uses").pluck().get();
    db.close();
    run.conversations.push({ bill: costAfter, hourDearerBy: hourDearerBy - before });
    before = hourDearerBy;
    const client = createClient({ url: `http://127.0.0.1:${port}`, token: readToken(dataDir) });
    const { lifetimes, items } = await client.call("getAdvice");
    run.verdict = { ...lifetimes[0], advisesChange: items.some(({ kind }) => kind === "lifetime") };
  }
  await replayed({ settings: {}, only: "claude-code", subscription: lifetime === "1h", afterEach });
  return { ...run, bill: sumBy(run.conversations, ({ bill }) => bill) };
}

export default async function measure() {
  if (!hasRecordings()) return [];
  const runs = { "5m": await under("5m"), "1h": await under("1h") };
  const billed = runs["1h"].conversations.map(({ bill }, at) => bill - runs["5m"].conversations[at].bill);
  const cheaper = runs["1h"].bill < runs["5m"].bill ? "1h" : "5m";
  const share = (difference) => (100 * difference) / runs["5m"].bill;
  return [
    { name: "one hour against five minutes, as billed", value: share(runs["1h"].bill - runs["5m"].bill), unit: "%" },
    {
      name: "conversations that one hour makes dearer",
      value: billed.filter((by) => by > 0).length,
      unit: `of ${billed.length}`,
    },
    ...Object.entries(runs).flatMap(([lifetime, { conversations, verdict }]) => [
      {
        name: `from ${lifetime}: the advice picks the cheaper`,
        value: Number(verdict.cheaper === cheaper),
        atLeast: 1,
      },
      { name: `from ${lifetime}: it advises a change`, value: Number(verdict.advisesChange) },
      {
        name: `from ${lifetime}: one hour against five minutes, as replayed`,
        value: share(sumBy(conversations, ({ hourDearerBy }) => hourDearerBy)),
        unit: "%",
      },
      {
        name: `from ${lifetime}: conversations that it judges right, each alone`,
        value: conversations.filter(({ hourDearerBy }, at) => hourDearerBy > 0 === billed[at] > 0).length,
        unit: `of ${billed.length}`,
      },
    ]),
  ];
}
