// Runs the manual. Each shell command and each other block of a page needs a check in pages/<page>.js, under a
// fragment of its text; reader.js says what a check is given.
import { existsSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { runCommand } from "../support/command.js";
import { startPith } from "../support/gateway.js";
import { exampleOf, PAGES } from "../support/manual.js";
import { readerOf } from "./reader.js";

for (const { name, examples } of PAGES.filter((page) => page.examples.length)) {
  const file = new URL(`pages/${name}.js`, import.meta.url);
  const checks = existsSync(file) ? (await import(file)).default : {};

  describe(name, () => {
    test(`every example has a check in pages/${name}.js`, () => {
      const checked = Object.keys(checks).map((fragment) => exampleOf(name, fragment));
      expect(examples.filter((example) => !checked.includes(example))).toEqual([]);
    });

    test.each(Object.keys(checks))("%s", async (fragment) => {
      expect.hasAssertions();
      await checks[fragment](await readerOf(name, fragment));
    });
  });
}

describe("what a sentence names", () => {
  const named = (pattern) => [...new Set(PAGES.flatMap(({ inline }) => inline))].filter((code) => pattern.test(code));

  test.each(named(/^(npx )?pith [a-z]/))("%s is a command, with those flags", async (line) => {
    const [, command] = /pith (filters [a-z]+|[a-z]+)/.exec(line);
    const { stdout } = await runCommand([...command.split(" "), "--help"]);
    for (const word of [`Usage: pith ${command}`, ...(line.match(/--[a-z-]+/g) ?? [])]) expect(stdout).toContain(word);
  });

  test.each(named(/^npm run /))("%s is a script", (line) => {
    const { scripts } = JSON.parse(readFileSync(new URL("../../package.json", import.meta.url)));
    expect(Object.keys(scripts)).toContain(line.split(" ")[2]);
  });

  test.each(named(/^GET \/api\/[^:{<]+$/))("%s answers", async (line) => {
    const pith = await startPith();
    const response = await pith.fetch("GET", line.slice(4), undefined, { authorization: `Bearer ${pith.token}` });
    await response.body.cancel();
    expect(response.status).toBe(200);
  });
});
