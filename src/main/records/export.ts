import { setImmediate as nextTurn } from "node:timers/promises";
import { stringify } from "csv-stringify/sync";
import { sumBy } from "es-toolkit";
import { CHARGES, type RequestRecord, usageSchema, wasAnswered } from "../../shared/record.ts";
import type { Requests, Selection } from "../store/requests.ts";
import { plannedSaving, realSaving } from "./tallies.ts";

const PAGE = 50;

const COLUMNS = [
  "time",
  "id",
  "agent",
  "project",
  "conversation",
  "turn",
  "provider",
  "model",
  "status",
  "mode",
  "source",
  "compressionComboId",
  "techniques",
  "originalTokens",
  "compressedTokens",
  "tokensSaved",
  "savingsPercent",
  "durationMs",
  ...Object.keys(usageSchema.shape),
  "costUsd",
  "savedUsd",
  "priceSource",
  "subscription",
  "watchOnly",
  "sample",
  "spentUsd",
  ...Object.keys(CHARGES).map((kind) => `${kind}Usd`),
  "billedTokens",
  "usageEstimated",
  "tier",
  "failure",
  "wouldSaveTokens",
  "wouldSaveUsd",
  "session",
  "kind",
  "cacheMiss",
  "cacheMissUsd",
];

/** A record with its saving as the totals count it, so that an export adds up to them. */
function counted(record: RequestRecord) {
  const real = realSaving(record);
  const would = record.watchOnly && wasAnswered(record) ? plannedSaving(record) : undefined;
  return {
    ...record,
    ...real,
    savingsPercent: real.tokensSaved ? record.savingsPercent : 0,
    wouldSaveTokens: would?.tokensSaved,
    wouldSaveUsd: would?.savedUsd,
  };
}

const rowOf = ({ charges, ...record }: RequestRecord) => ({
  ...counted(record),
  ...record.usage,
  ...Object.fromEntries(charges?.map(({ kind, usd }) => [`${kind}Usd`, usd]) ?? []),
  billedTokens: charges && sumBy(charges, ({ tokens }) => tokens),
  cacheMiss: record.cacheMiss?.cause,
  cacheMissUsd: record.cacheMiss?.usd,
  time: new Date(record.timestamp).toISOString(),
  techniques: record.techniquesUsed.join(" "),
});

/** Streams are relayed on this thread too, so they get a turn between pages. */
async function* pagesOf(requests: Requests, filter: Selection): AsyncGenerator<RequestRecord[]> {
  for (let before: number | null | undefined; before !== null; await nextTurn()) {
    const page = requests.page(filter, PAGE, before);
    before = page.next;
    const real = page.requests.filter(({ sample }) => !sample);
    if (real.length) yield real;
  }
}

export async function* exportCsv(requests: Requests, filter: Selection): AsyncGenerator<string> {
  // Without the byte order mark, Excel misreads names that are not ASCII.
  yield stringify([COLUMNS], { bom: true });
  for await (const page of pagesOf(requests, filter)) {
    yield stringify(page.map(rowOf), {
      columns: COLUMNS,
      escape_formulas: true,
      // Where Excel splits at semicolons, an unquoted one would start a new cell.
      quoted_match: /[;\t\r]/,
      // A negative saving stays a number.
      cast: { boolean: String, number: (value) => ({ value: String(value), escape_formulas: false }) },
    });
  }
}

export async function* exportJson(requests: Requests, filter: Selection): AsyncGenerator<string> {
  yield "[";
  let separator = "\n";
  for await (const page of pagesOf(requests, filter)) {
    yield separator + page.map((record) => JSON.stringify(counted(record))).join(",\n");
    separator = ",\n";
  }
  yield "\n]\n";
}
