import { describe, expect, test } from "vitest";
import { pruneProse } from "../../../src/main/compression/aging/prose-summary.ts";
import { summariseResult } from "../../../src/main/compression/aging/result-summary.ts";
import { readItem } from "../../../src/main/reading/read-item.ts";
import { sourceRead } from "../../support/session.js";
import { exchange } from "../../support/shorten.js";

const summary = (items, options) =>
  summariseResult(readItem(items, 1), { visible: new Set(), namesShare: 0.1, ...options });
const NOISE = Array.from({ length: 40 }, (_, at) => `step ${at} done`).join("\n");

describe("a result's summary", () => {
  test("gives a read's file, range and outline, and says that it can be repeated", () => {
    const text = summary(exchange("Read", { file_path: "/repo/cart.js" }, sourceRead("cart", { from: 41, lines: 40 })));
    expect(text.split("\n")).toEqual([
      "[pith: old result, lines 41-80 of cart.js, left out of this view; repeat the call to see all]",
      "outline: cartPart40 cartPart60",
    ]);
  });

  test("keeps a run's errors and last line, gives no verdict, and never suggests running it again", () => {
    const output = `${NOISE}\n8 passed\nImportError: no module named cart\nKilled\nbye`;
    const text = summary(exchange("Bash", { command: "cd app && ./deploy.sh; echo bye" }, output));
    expect(text.split("\n")).toEqual([
      "[pith: old result, 44 lines from deploy.sh, left out of this view]",
      "ImportError: no module named cart",
      "Killed",
      "8 passed",
      "ended: bye",
    ]);
  });

  test("names the recall tool only when it is given one", () => {
    const recall = { tool: "mcp__pith__pith_recall", id: "abc" };
    expect(summary(exchange("Bash", { command: "make" }, NOISE), { recall })).toContain(
      "mcp__pith__pith_recall id=abc",
    );
  });

  test("lists the names that would vanish, not those seen elsewhere, and none glued to an escape", () => {
    const output = `${NOISE}\n{"body":"see retryLimit\\nThen backoff_ms and knownName"}\n${NOISE}`;
    const text = summary(exchange("Bash", { command: "make" }, output), { visible: new Set(["knownName"]) });
    expect(text.split("\n").at(-1)).toBe("some names: retryLimit backoff_ms");
  });

  test("names each file of a patch, also one that was deleted, renamed or is binary", () => {
    const patch = [
      "diff --git a/old.c b/old.c\ndeleted file mode 100644\n--- a/old.c\n+++ /dev/null\n@@ -1 +0,0 @@\n-int a;",
      "diff --git a/in.h b/out.h\nrename from in.h\nrename to out.h",
      "diff --git a/map.png b/map.png\nBinary files a/map.png and b/map.png differ",
      "diff --git a/new.c b/new.c\n--- a/new.c\n+++ b/new.c\n@@ -1 +1 @@\n-int b;\n+int c;",
    ].join("\n");
    expect(summary(exchange("Bash", { command: "git show" }, patch))).toContain("\nchanged: old.c out.h map.png new.c");
  });

  test.each(["12 passing (3s)", "2 flaky", "Ran 0 tests in 0.0s"])("keeps a run's count: %s", (tally) => {
    const output = `TypeError: logged on purpose\n${NOISE}\n${tally}\nreport saved`;
    expect(summary(exchange("Bash", { command: "make check" }, output))).toContain(`\n${tally}\nended: report saved`);
  });

  test("does not give one file the lines of several", () => {
    const heading = (command) => summary(exchange("Bash", { command }, NOISE)).split("\n")[0];
    expect(heading("head -n 20 tax.rb cart.rb")).toContain("40 lines from head,");
    expect(heading("head -n 40 cart.rb")).toContain("40 lines of cart.rb,");
  });

  test("counts what a long outline leaves out", () => {
    const source = Array.from({ length: 47 }, (_, at) => `def step${at}(): pass`).join("\n");
    expect(summary(exchange("Bash", { command: "cat steps.py" }, source))).toContain(" step39 (and 7 more)");
  });

  test.each(["cat notes.md", "git diff", "grep -rn step .", "ls"])("keeps the failure of a run before `%s`", (look) => {
    const output = `--- FAIL: TestRefund (0.01s)\n${NOISE}`;
    expect(summary(exchange("Bash", { command: `go test ./...; ${look}` }, output))).toContain(
      "\n--- FAIL: TestRefund",
    );
    expect(summary(exchange("Bash", { command: `echo go; ${look}` }, output))).not.toContain("FAIL:");
  });

  test("keeps a checker's count of errors before a read", () => {
    const output = `app.py:3:8: F401 \`os\` imported but unused\nFound 1 error.\n${NOISE}`;
    expect(summary(exchange("Bash", { command: "ruff check; cat notes.md" }, output))).toContain("\nFound 1 error.");
  });

  test("takes no line of source for a run's failure", () => {
    const source = 'function send() {\n  log("error: no route");\n  return {\n    error: reason,\n  };\n}';
    const text = summary(exchange("Bash", { command: "node -v; cat send.js" }, source), { namesShare: 0 });
    expect(text.split("\n").slice(1)).toEqual(["outline: send"]);
  });

  test("keeps one copy of a client's reminder", () => {
    const visible = new Set();
    const reminder = "<system-reminder>\nThe user asked you not to push.\n</system-reminder>";
    const read = (name) => exchange("Read", { file_path: `/${name}.js` }, `${sourceRead(name)}\n\n${reminder}`);
    expect(summary(read("cart"), { visible })).toContain(reminder);
    expect(summary(read("tax"), { visible })).not.toContain(reminder);
  });
});

describe("an old message", () => {
  const options = { rate: 0.3, minScore: 0.3, current: new Set(["roundCents"]) };

  test("loses whole sentences, but not its opening, its close or what the current work names", () => {
    const aside = "There is not much to say about this part of the code. ";
    const text = pruneProse(`I read it. ${aside.repeat(4)}Do not call roundCents twice. ${aside}That is all.`, options);
    expect(text).toBe(
      "I read it. … Do not call roundCents twice. … That is all.\n[pith: 5 sentences of this old message left out of this view]",
    );
  });

  test("keeps a decision about something that it names", () => {
    const text = pruneProse("I compared them. Offsets are slow. I will use the column placed_at. Shall I?", options);
    expect(text).toContain("I compared them. … I will use the column placed_at. Shall I?");
  });

  test("has long and repeated code blocks thinned, and its commands left whole", () => {
    const block = (language, count) => `\`\`\`${language}\n${NOISE.split("\n").slice(0, count).join("\n")}\n\`\`\``;
    const thinning = { ...options, seenBlocks: new Set() };
    expect(pruneProse(block("js", 30), thinning)).toContain("step 2 done\n[pith: 27 more lines");
    expect(pruneProse(block("js", 5), thinning)).toBe(block("js", 5));
    expect(pruneProse(block("js", 5), thinning)).toContain("step 0 done\n[pith: 4 more lines");
    expect(pruneProse(block("bash", 30), thinning)).toBe(block("bash", 30));
  });
});
