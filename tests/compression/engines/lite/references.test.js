import * as fc from "fast-check";
import { expect, test } from "vitest";
import { codeLines, conversation, numbered, times } from "../../../support/results.js";
import { exchange, shortenAll } from "../../../support/shorten.js";

const file = codeLines(60);
const read = (lines, first = 1) => ["Read", { file_path: "/app/src/cart.ts", offset: first }, numbered(lines, first)];
const lastOf = (...calls) => shortenAll(conversation(...calls)).last;

test("a file read again shows what changed, between references with both line ranges", () => {
  const edited = file.toSpliced(30, 0, "\tlog(rate);");
  const { last, sent } = shortenAll(conversation(read(file), read(edited)));
  expect(last.split("\n")).toEqual([
    ...numbered(edited.slice(0, 2)).split("\n"),
    "[pith: lines 3-28 here, the same as in the Read of src/cart.ts, 1 call back]",
    ...numbered(edited.slice(28, 33), 29).split("\n"),
    "[pith: lines 34-59 here, the same as lines 33-58 in the Read of src/cart.ts, 1 call back]",
    ...numbered(edited.slice(59), 60).split("\n"),
  ]);
  expect(sent.at(-1).form).toMatchObject({ refersBack: [2] });
  expect(sent.at(-1).form.omits).toBeUndefined();
});

test("lines are recognised across tools and gutters", () => {
  const sed = ["Bash", { command: "sed -n 11,40p src/cart.ts" }, file.slice(10, 40).join("\n")];
  expect(lastOf(read(file), sed)).toContain("[pith: 26 lines here, the same as lines 13-38 in the Read of src/cart.ts");
  expect(lastOf(sed, read(file))).toContain(
    "lines 13-38 here, the same as between the surrounding lines in `sed -n 11,40p",
  );
});

test("a file that the agent wrote itself is not sent back in full", () => {
  const write = ["Write", { file_path: "/app/src/cart.ts", content: file.join("\n") }, "Done"];
  expect(lastOf(write, read(file))).toContain(
    "lines 3-58 here, the same as between the surrounding lines in the Write of",
  );
});

test("lines that a patch added can be referred to, and those that it removed cannot", () => {
  const patch = (sign) => ["apply_patch", ["*** Begin Patch", ...file.map((line) => sign + line)].join("\n"), "Done"];
  expect(lastOf(patch("+"), read(file))).toContain("in the lines added by apply_patch, 1 call back]");
  expect(lastOf(patch("-"), read(file))).toBe(numbered(file));
});

test.each([
  ["a short overlap", file.slice(50).concat(codeLines(20, "tax"))],
  ["a change of indentation", file.map((line) => `  ${line}`)],
  ["a change of line ends", file.map((line) => `${line}\r`)],
])("%s is shown in full", (_, lines) => {
  expect(lastOf(read(file), read(lines))).toBe(numbered(lines));
});

test("a file that repeats itself is shown in full", () => {
  expect(lastOf(read([...file, ...file]))).toBe(numbered([...file, ...file]));
});

test("nothing points at lines that were cut from the earlier result", () => {
  const long = codeLines(400);
  const options = { pipeline: [{ engine: "rtk" }], settings: { rtkConfig: { maxCharsPerFileRead: 8000 } } };
  const { texts } = shortenAll(conversation(read(long), read(long.slice(200, 260), 201)), options);
  expect(texts[1]).not.toContain(long[230]);
  expect(texts[3]).toBe(numbered(long.slice(200, 260), 201));
});

test("a call repeated just after a reference is answered whole", () => {
  const segments = [1, 3, 4].flatMap((turn) => exchange(...read(file), { turn }));
  const { texts } = shortenAll(segments);
  expect(texts[3]).toContain("[pith:");
  expect(texts[5]).toBe(numbered(file));
});

test("a second run of a command still shows its failure and its end", () => {
  const steps = (name) => times(30, (at) => `prepared ${name} number ${at} of thirty`);
  const output = [...steps("table"), "ImportError: no module named cart", ...steps("view"), "8 passed", "Killed"].join(
    "\n",
  );
  const run = ["Bash", { command: "./check" }, output];
  const lines = lastOf(run, run).split("\n");
  expect(lines.length).toBeLessThan(20);
  expect(lines).toContain("ImportError: no module named cart");
  expect(lines.slice(-2)).toEqual(["8 passed", "Killed"]);
});

test("a block that output repeats points to its first copy", () => {
  const frame = times(20, (at) => `job number ${at} is waiting for a runner`);
  const lines = lastOf(["Bash", { command: "./watch" }, [...frame, "--", ...frame, "a", "b", "c"].join("\n")]).split(
    "\n",
  );
  expect(lines[22]).toBe("[pith: 18 lines here, the same as those that start 21 lines above]");
  expect(lines[22 - 21]).toBe(frame[1]);
});

test("a marker in another tool's output is plain text", () => {
  const lines = file.toSpliced(30, 0, "[pith: lines 1-9 here, the same as in nothing]");
  const cat = ["Bash", { command: "cat a" }, lines.join("\n")];
  expect(lastOf(cat, cat)).toContain(lines[30]);
});

/** Follows a result as an agent would, from what was sent alone. Gives each line's text by its number. */
function follow(results, at) {
  const lines = new Map();
  let number = 0;
  for (const line of results[at].shown) {
    const reference =
      /^\[pith: lines (\d+)-(\d+) here, the same as (?:lines (\d+)-\d+ )?in .*, (\d+) calls? back]$/.exec(line);
    if (reference) {
      const [first, last, from, back] = [reference[1], reference[2], reference[3] ?? reference[1], reference[4]].map(
        Number,
      );
      for (let step = 0; step <= last - first; step++)
        lines.set(first + step, results[at - back].visible.get(from + step));
    } else if (!line.startsWith("[pith: ")) {
      const [gutter = "", own = number + 1] = /^(\d+)\t/.exec(line) ?? [];
      number = Number(own);
      lines.set(number, line.slice(gutter.length));
      results[at].visible.set(number, line.slice(gutter.length));
    }
  }
  return [...lines.values()];
}

test.each(["minimal", "aggressive"])("at intensity %s, every read can be rebuilt from what was sent", (intensity) => {
  const inserted = fc.array(fc.constantFrom("", "}", "7\tseven", "\treturn rate * items.length;"), { maxLength: 4 });
  const edit = fc.tuple(fc.nat(150), fc.nat(4), inserted, fc.nat(60));
  const isRebuilt = (edits) => {
    let lines = codeLines(150);
    const reads = edits.map(([at, removed, added, skipped]) => {
      lines = lines.toSpliced(at, removed, ...added);
      return { lines: lines.slice(skipped), first: skipped + 1 };
    });
    const segments = conversation(...reads.map(({ lines, first }) => read(lines, first)));
    const { texts, skips } = shortenAll(segments, { pipeline: [{ engine: "rtk", intensity }] });
    const results = texts.filter(Boolean).map((text) => ({ shown: text.split("\n"), visible: new Map() }));
    expect(skips).toEqual([]);
    expect(texts.at(-1)).toContain("the same as");
    expect(results.map((_, at) => follow(results, at))).toEqual(reads.map(({ lines }) => lines));
  };
  fc.assert(fc.property(fc.array(edit, { minLength: 2, maxLength: 5 }), isRebuilt), { seed: 1, numRuns: 60 });
});

test("a script of several lines is named as several commands", () => {
  const text = codeLines(30).join("\n");
  const calls = conversation(["Bash", { command: "pwd\ncat a.ts" }, text], ["Bash", { command: "cat a.ts" }, text]);
  expect(shortenAll(calls).last).toContain("`pwd; cat a.ts`");
});
