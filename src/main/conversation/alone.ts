import { priceOf } from "../accounting/prices.ts";
import { prepare } from "./prepare.ts";
import { NOTHING_SENT } from "./sent.ts";
import { Threads } from "./threads.ts";
import type { Prepared, Runners, Turn } from "./turn.ts";

const NO_LEDGER = { record() {}, remember() {} };

/** Prepares a prompt as the gateway would on first seeing it, and remembers nothing. */
export async function prepareAlone(
  request: Pick<Turn, "prompt" | "plan" | "catalog" | "model">,
  runners: Runners,
): Promise<{ turn: Turn; prepared: Prepared }> {
  const replay = {
    ...new Threads().receive(request.prompt.segments),
    conversation: "",
    sent: NOTHING_SENT,
    settled: 0,
  };
  const turn = { ...request, replay, price: priceOf(request.model), sideCall: false, now: Date.now() };
  return { turn, prepared: await prepare(turn, NO_LEDGER, runners) };
}
