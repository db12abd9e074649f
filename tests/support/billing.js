import { onTestFinished, vi } from "vitest";
import { startPith } from "./gateway.js";
import { talk } from "./wires.js";

/** Dollars, from pairs of a count and its price per million. */
export const usd = (...lines) => lines.reduce((sum, [tokens, price]) => sum + (tokens * price) / 1e6, 0);

/** Answers with these events, as a stream. */
export const streaming = (events) => (_, response) =>
  void response.end(events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(""));

/** A gateway whose clock starts at noon, since some prices follow the date and the hour. */
export async function startBilled(options) {
  let offset = Date.parse("2027-01-05T12:00:00Z") - performance.now();
  const clock = vi.spyOn(Date, "now").mockImplementation(() => Math.round(offset + performance.now()));
  onTestFinished(() => clock.mockRestore());
  const pith = await startPith(options);
  return Object.assign(pith, {
    wait(ms) {
      offset += ms;
    },
    totals: async () => (await pith.client.call("getSpend")).total,
    /** The record of a call that is answered by `reply`: a body, a list of events or a function. */
    billed(wire, steps, reply, fields) {
      pith.provider.respond = Array.isArray(reply)
        ? streaming(reply)
        : typeof reply === "function"
          ? reply
          : () => reply;
      return pith.recordOf(() => talk(pith, wire, steps, fields).catch(() => {}));
    },
  });
}
