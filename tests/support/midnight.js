import { setTimeout as sleep } from "node:timers/promises";
import { startOfDay } from "../../src/main/records/periods.ts";

const MARGIN_MS = 45_000;

/** What a test sends counts as today's, so a test that could run into tomorrow waits for it. */
export async function clearOfMidnight() {
  const left = startOfDay(Date.now(), 1) - Date.now();
  if (left < MARGIN_MS) await sleep(left + 100);
}
