import { priceOf } from "../accounting/prices.ts";
import { NOTHING_SENT } from "../ledger/sent.ts";
import { Threads } from "../ledger/threads.ts";
import { takeTurn } from "./take-turn.ts";
import type { Draft, Runners, Turn } from "./turn.ts";

const NO_LEDGER = { record() {}, remember() {} };

/** Takes a prompt as the gateway would on first seeing it, and remembers nothing. */
export async function takeAlone(
  request: Pick<Turn, "prompt" | "plan" | "catalog" | "model">,
  runners: Runners,
): Promise<{ turn: Turn; draft: Draft }> {
  const past = { ...new Threads().receive(request.prompt), conversation: "", sent: NOTHING_SENT, settled: 0 };
  const turn = { ...request, past, price: priceOf(request.model), now: Date.now() };
  return { turn, draft: await takeTurn(turn, NO_LEDGER, runners) };
}
