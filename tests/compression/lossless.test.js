import * as fc from "fast-check";
import { expect, test } from "vitest";
import { rebuildResults } from "../support/rebuild.js";
import { codeLines, conversation, numbered, times } from "../support/results.js";
import { shortenAll } from "../support/shorten.js";

const AWKWARD = [
  "",
  "",
  "}",
  "7\tseven",
  "12:30 late",
  "a,1%\rb,2%",
  "tab\t",
  "spaced  ",
  "ends in CR\r",
  "--",
  "  indented",
];
const EDGES = ["======== section ========", "-------- the end --------"];
const awkward = fc.constantFrom(...AWKWARD, ...EDGES);
const stock = (name) => times(25, (at) => `${name} number ${at} is in the warehouse`);

/** Stretches that recur, between like edges, with runs and awkward lines among them. */
const stretch = fc.oneof(
  fc.constantFrom("oak", "elm", "ash").map((name) => [EDGES[0], ...stock(name), EDGES[1]]),
  fc.tuple(fc.nat(20), fc.nat(25)).map(([from, count]) => stock("oak").slice(from, from + count)),
  fc
    .tuple(fc.oneof(awkward, fc.constant("still waiting for the lock")), fc.nat(45))
    .map(([line, count]) => Array(count).fill(line)),
  fc.nat(3).map((first) => stock("ash").map((line, at) => `${first + at}\t${line}`)),
  fc.array(awkward, { maxLength: 4 }),
);
const dress = fc.constantFrom(
  (line) => line,
  (line) => line,
  (line) => `worker-1  | ${line}`,
  (line) => `[pod/api-0] 2026-05-04T10:00:00Z ${line}`,
  (line, at) => `linux\tTest\t2026-05-04T10:00:${10 + (at >> 2)}.000000${at % 10}Z ${line}`,
  (line, at) => (at % 6 === 5 ? "--" : `mac\tTest\t2026-05-04T10:00:10.0000000Z ${line}`),
  (line) => `\x1b[36m${line}\x1b[0m`,
  (line) => line.padEnd(70),
);
const linesOf = (style) =>
  fc
    .array(fc.tuple(stretch, style), { minLength: 1, maxLength: 6 })
    .map((all) => all.flatMap(([lines, each]) => lines.map(each)));
const joined = (lines) => fc.tuple(lines, fc.constantFrom("", "\n")).map(([all, end]) => all.join("\n") + end);

const hit = fc.constantFrom(
  ...["src/store/shelves/oak.py", "src/store/shelves/elm.py", "C:\\work\\store\\ash.cs"].flatMap((path) => [
    (line, at) => `${path}:${at + 1}:${line}`,
    (line, at) => `${path}${at % 3 ? `-${at + 1}-` : `:${at + 1}:`}${line}`,
    (line) => `${path}:${line}`,
  ]),
  (line, at) => `${at + 1}:${line}`,
  (line) => line,
);
const entry = fc.oneof(
  fc
    .tuple(fc.constantFrom("/srv/projects/store/api/", "/srv/projects/store/web/", "./a/", ""), fc.nat(30))
    .map(([folder, count]) => times(count, (at) => `${folder}item${at}${at % 7 ? ".ts" : "/"}`)),
  fc.array(awkward, { maxLength: 1 }),
);
const plainLines = linesOf(fc.constant((line) => line));
const value = fc.constantFrom("1.10", "null", '"a, [b]"', '"same"', '{"k":[1,2]}', "9007199254740993");
const json = fc.array(fc.tuple(value, value), { minLength: 15, maxLength: 30 }).map((rows) => {
  const objects = rows.map(
    ([one, other]) => `  {\n    "quantity": ${one},\n    "region": "eu",\n    "remark": ${other}\n  }`,
  );
  return `[\n${objects.join(",\n")}\n]`;
});
const table = fc
  .array(fc.tuple(fc.nat(999), fc.constantFrom("", "a  b", "NULL")), { minLength: 30, maxLength: 40 })
  .map((rows) =>
    [
      " id     | name",
      "--------+--------------",
      ...rows.map(([id, name]) => `${`${id}`.padStart(7)} | ${name.padEnd(24)}`),
    ].join("\n"),
  );

const bash = (command, text) => text.map((output) => ["Bash", { command }, output]);
const listed = (lines) => lines.map((line, at) => `${`${at + 1}`.padStart(6)}\t${line}`).join("\n");
const call = fc.oneof(
  { arbitrary: bash("./report", joined(linesOf(dress))), weight: 3 },
  bash("./report", joined(plainLines)),
  bash("cat stock.txt", joined(plainLines)),
  bash(
    "nl -ba stock.txt; nl -ba old.txt",
    fc.tuple(plainLines, plainLines).map((both) => both.map(listed).join("\n")),
  ),
  plainLines.map((lines) => ["Read", { file_path: "stock.txt" }, numbered(lines)]),
  plainLines.map((lines) => ["Write", { file_path: "stock.txt", content: lines.join("\n") }, "Done"]),
  bash("grep -rn -C1 oak src; grep -n oak notes", joined(linesOf(hit))),
  bash("find /srv", joined(fc.array(entry, { maxLength: 6 }).map((all) => all.flat()))),
  bash("curl localhost", json),
  bash("psql -c select", table),
);

function rebuilds(calls, engine, seen) {
  const { sent } = shortenAll(conversation(...calls), { pipeline: [{ engine }] });
  for (const { original, rebuilt } of rebuildResults(sent)) expect(rebuilt).toBe(original);
  for (const { technique, rules = [technique] } of sent.flatMap(({ form }) => form?.changes ?? [])) seen.add(rules[0]);
}

test.each([
  ["lite", ["json"]],
  ["rtk", ["rtk-api-responses", "rtk-database-rows"]],
  ["balanced", ["gutter"]],
])("every result of %s can be rebuilt from the prompt, up to what a note names", async (engine, own) => {
  const seen = new Set();
  const holds = (calls) => rebuilds(calls, engine, seen);
  await fc.assert(fc.property(fc.array(call, { minLength: 2, maxLength: 6 }), holds), { seed: 11, numRuns: 400 });
  const steps = ["escapes", "collapseWhitespace", "runs", "log-prefixes", "paths", "references", ...own];
  expect([...seen]).toEqual(expect.arrayContaining(steps));
});

test("a file that is edited and read again and again can be rebuilt each time", async () => {
  const edit = fc.tuple(fc.nat(150), fc.nat(4), fc.array(awkward, { maxLength: 4 }), fc.nat(40));
  const holds = (edits) => {
    let lines = codeLines(150);
    const reads = edits.map(([at, removed, added, skipped]) => {
      lines = lines.toSpliced(at, removed, ...added);
      return ["Read", { file_path: "cart.ts" }, numbered(lines.slice(skipped), skipped + 1)];
    });
    const seen = new Set();
    rebuilds(reads, "balanced", seen);
    expect(seen).toContain("references");
  };
  await fc.assert(fc.property(fc.array(edit, { minLength: 2, maxLength: 5 }), holds), { seed: 1, numRuns: 60 });
});
