import { expect } from "vitest";
import { codeLines, numbered, times } from "../../support/results.js";
import { Session } from "../../support/session.js";
import { forwarded } from "../../support/user-filters.js";

export default {
  async "the same as in the Read"({ pith, text }) {
    const [first, , last] = text.split("\n").map((line) => line.split("\t")[1]);
    const lines = ["// cart", first, ...codeLines(26), last, "// end"];
    const read = (changed) => ["Read", { file_path: "src/cart.ts" }, numbered(changed)];
    await pith.configure({ defaultMode: "lite" });
    const session = new Session().call(...read(lines)).call(...read(lines));
    expect((await session.send(pith)).results[1]).toContain(text);
  },
  async "passing tests"({ pith, text }) {
    const passing = times(5, (at) => `ok ${at + 1} ${"checkout adds up the cart, ".repeat(8)}case ${at}`);
    const output = ["TAP version 13", ...passing, text.split("\n")[1], "1..6"].join("\n");
    expect(await forwarded(pith, pith.home, output, "node --test")).toContain(text);
  },
};
