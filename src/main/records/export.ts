import { setImmediate as nextTurn } from "node:timers/promises";
import { stringify } from "csv-stringify/sync";
import type { RecordFilter } from "../../shared/api/records.ts";
import { type RequestRecord, usageSchema } from "../../shared/record.ts";
import type { Requests } from "../store/requests.ts";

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
];

const rowOf = (record: RequestRecord) => ({
  ...record,
  ...record.usage,
  time: new Date(record.timestamp).toISOString(),
  techniques: record.techniquesUsed.join(" "),
  tokensSaved: record.originalTokens - record.compressedTokens,
});

/** Streams are relayed on this thread too, so they get a turn between pages. */
async function* pagesOf(requests: Requests, filter: RecordFilter): AsyncGenerator<RequestRecord[]> {
  for (let before: number | null | undefined; before !== null; await nextTurn()) {
    const page = requests.page(filter, PAGE, before);
    before = page.next;
    if (page.requests.length) yield page.requests;
  }
}

export async function* exportCsv(requests: Requests, filter: RecordFilter): AsyncGenerator<string> {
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

export async function* exportJson(requests: Requests, filter: RecordFilter): AsyncGenerator<string> {
  yield "[";
  let separator = "\n";
  for await (const page of pagesOf(requests, filter)) {
    yield separator + page.map((record) => JSON.stringify(record)).join(",\n");
    separator = ",\n";
  }
  yield "\n]\n";
}
