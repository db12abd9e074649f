import { expect } from "vitest";
import { times } from "../../support/results.js";
import { Session } from "../../support/session.js";
import { chat, talk, testRun } from "../../support/wires.js";

export default {
  async "/api/context/combos"({ pith, run }) {
    const { name } = JSON.parse(await run());
    const steps = [{ user: "Fix the cart's tests. They fail on every single run. Thanks!" }, testRun("cart")];
    const { history, results } = await talk(pith, chat, steps, { headers: { "x-omniroute-compression": name } });
    expect(history[0].content).not.toContain("Thanks");
    expect(results[0]).toContain("passing tests left out");
  },
  async "old result"({ pith, text }) {
    const code = [
      "function addItem(cart, item) {",
      ...times(18, () => "  // one more line of it, which says nothing new to anyone"),
      "}",
      "function totalOf(cart) {",
      ...times(17, () => "  // one more line of it, which says nothing new to anyone"),
      "  return TAX_RATE * roundCents(cart);",
      "}",
    ];
    const read = code.map((line, at) => `${41 + at}\t${line}`).join("\n");
    await pith.configure({ defaultMode: "aggressive" });
    const session = new Session()
      .call("Read", { file_path: "cart.js", offset: 41, limit: 40 }, read)
      .read("a")
      .read("b")
      .idle(25);
    expect((await session.send(pith)).results[0]).toBe(text);
  },
};
