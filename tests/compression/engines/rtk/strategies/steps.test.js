import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { codeLines, numbered, sentFor, times } from "../../../../support/results.js";
import { exchange, shortenAll } from "../../../../support/shorten.js";

const fixture = (name) => readFileSync(new URL(`../../../../fixtures/strategies/${name}.txt`, import.meta.url), "utf8");
const rtk = (rtkConfig = {}) => ({ pipeline: [{ engine: "rtk" }], settings: { rtkConfig } });
const fromTool = (text, config) => shortenAll(exchange("mcp__shop__query", {}, text), rtk(config)).last;
const leftOut = (text, noun) =>
  [...text.matchAll(new RegExp(`\\[pith: (\\d+) ${noun}s? .*?left out`, "g"))].reduce(
    (sum, [, count]) => sum + Number(count),
    0,
  );

describe.each([
  ["search-results", "Grep", { pattern: "total" }],
  ["file-reads", "Read", { file_path: "cart.py" }],
  ["program-output", "Bash", { command: "./import-orders" }],
  ["database-rows", "mcp__db__query", {}],
  ["api-responses", "mcp__shop__orders", {}],
])("the strategy for %s", (name, tool, input) => {
  const run = (limit) =>
    shortenAll(
      exchange(tool, input, fixture(`${name}.before`)),
      rtk({ maxCharsPerResult: limit, maxCharsPerFileRead: limit }),
    );

  test("cuts a result past the size limit", () => {
    const { last, sent, skips } = run(1500);
    expect(last).toBe(fixture(`${name}.after`));
    expect(sent[1].form).toMatchObject({
      omits: true,
      changes: expect.arrayContaining([expect.objectContaining({ technique: `rtk-${name}` })]),
    });
    expect(skips).toEqual([]);
  });

  test.each([40_000, 0])("leaves nothing out with a limit of %d", (limit) => {
    expect(run(limit).last).not.toContain("left out");
  });
});

describe("lossless forms", () => {
  test("a table loses its frame and padding, which is said, and keeps its empty cells", () => {
    const rule = `+-----+${"-".repeat(152)}+`;
    const row = (id, name) => `| ${id.padStart(3)} | ${name.padEnd(150)} |`;
    const table = [rule, row("id", "name"), rule, row("1", "a  b"), row("20", ""), row("300", "NULL"), rule, "3 rows"];
    expect(fromTool(table.join("\n"))).toBe(
      "[pith: removed: the rules and padding of tables]\nid|name\n1|a  b\n20|\n300|NULL\n3 rows",
    );
  });

  test("a table stays whole if rules part its records, or a value holds a bar", () => {
    const row = (key, value) => `| ${key.padEnd(100)} | ${value.padEnd(100)} |`;
    const rule = `+${"-".repeat(102)}+${"-".repeat(102)}+`;
    const record = (key) => [row(key, "one"), row("", "two"), row("", "three"), row("", "four")];
    const head = [rule, row("host", "notes"), rule];
    for (const rows of [
      [...record("oak"), rule, ...record("elm"), rule, ...record("ash")],
      [...record("oak"), row("elm", "ps | wc"), ...record("ash")],
    ]) {
      const table = [...head, ...rows, rule].join("\n");
      expect(fromTool(table)).toBe(table);
    }
  });

  test("two tables in a row keep a rule between them", () => {
    const rule = `+${"-".repeat(202)}+`;
    const row = (value) => `| ${value.padEnd(200)} |`;
    const table = (name) => [rule, row(name), rule, ...["oak", "elm", "ash"].map(row), rule].join("\n");
    expect(fromTool(`${table("felled")}\n${table("planted")}`)).toContain(`\nash\n${rule}\nplanted\noak`);
  });

  test("a table keeps a row of dashes, and the spaces of a last column that is not padded", () => {
    const row = (id, name) => ` ${id.padEnd(200)} | ${name}`;
    const table = [row("id", "name"), `${"-".repeat(202)}+-----`, row("a", "oak  "), row("---", "-"), row("c", "elm")];
    expect(fromTool(table.join("\n")).split("\n").slice(1)).toEqual(["id|name", "a|oak  ", "---|-", "c|elm"]);
  });

  test("a uniform array becomes a header and rows, with exact values", () => {
    const items = times(20, (at) => `{"identifier":900719925474099${at},"unitPrice":${at}.10,"comment":null}`);
    expect(fromTool(`{"2":[${items}],"1":true}`)).toBe(
      '{"2":[[pith: 20 objects as rows of "identifier","unitPrice"; each also has {"comment":null}]\n' +
        `${times(20, (at) => `[900719925474099${at},${at}.10]`).join(",\n")}],"1":true}`,
    );
  });

  test("deeply nested JSON passes whole", () => {
    const nested = `${"[".repeat(5000)}1${"]".repeat(5000)}`;
    expect(fromTool(nested)).toBe(nested);
  });
});

describe("cutting", () => {
  const noise = (count, from = 0) => times(count, (at) => `copied record ${from + at} to the archive`);
  const failures = ["Ошибка: файл не найден", "ImportError: no module named cart"];
  const output = [...noise(3000), ...failures, ...noise(3000, 3000), "8 passed", "Killed"];

  test("keeps failures and the end, and counts truly what it leaves out", () => {
    const sent = sentFor("./migrate", output.join("\n"), rtk());
    const shown = sent.split("\n").filter((line) => !line.startsWith("[pith:"));
    expect(shown).toEqual(expect.arrayContaining(failures));
    expect(shown.slice(-2)).toEqual(["8 passed", "Killed"]);
    expect(shown.length + leftOut(sent, "line")).toBe(output.length);
    expect(sent).not.toContain("repeat the call");
  });

  test("keeps the heading that a kept line stands under", () => {
    const shard = (name, ...own) => [`=== shard ${name} ===`, ...noise(1500), ...own, ...noise(1500)];
    const sent = sentFor(
      "./migrate",
      [
        ...shard("east"),
        ...shard("east"),
        ...shard("east"),
        ...shard("west"),
        ...shard("west", "write refused"),
        ...shard("west"),
      ].join("\n"),
      rtk(),
    );
    expect(
      sent
        .slice(0, sent.indexOf("write refused"))
        .match(/=== shard \w+/g)
        .at(-1),
    ).toBe("=== shard west");
  });

  const sections = (heading, inner) =>
    times(9, (at) => [heading(at), ...noise(200), inner, ...noise(99), at === 5 ? "write refused" : "", ...noise(200)])
      .flat()
      .join("\n");

  test.each([
    ["./migrate", (at) => `## shard${at}`, "--- details ---"],
    ["rg --heading record", (at) => `shard${at}.py`, "200:def copy():"],
    ["git log", (at) => `commit 0a1b2c3 (shard${at})`, "Notes:"],
    ["tail -n+1 *.log", (at) => `==> shard${at}.log <==`, "Totals:"],
  ])("keeps a heading of `%s` that one of another style follows", (command, heading, inner) => {
    const sent = sentFor(command, sections(heading, inner), rtk());
    expect(sent).toContain("left out");
    expect(
      sent
        .split("write refused")[0]
        .match(/shard\d/g)
        .at(-1),
    ).toBe("shard5");
  });

  test("keeps a failure in a rotated log, with its trace", () => {
    const failure = "ERROR no space left\n  at flush (disk.js:4)";
    expect(sentFor("cat api.log.3", noise(6000).with(2999, failure).join("\n"), rtk())).toContain(failure);
  });

  const hits = times(3000, (at) => `src/m${at >> 5}.c:${at + 1}:3: total_${at} = price`);

  test.each([
    ["a compiler's error", "src/m46.c:1500:3: error: no member named rate"],
    ["the client's own cut", "src/m46.c:1500:3: tot…950 tokens truncated…ice"],
  ])("keeps %s among hits", (_, line) => {
    expect(fromTool(hits.with(1499, line).join("\n"))).toContain(line.slice("src/m46.c:".length));
  });

  test("keeps the failure and the end of a run that follows a search", () => {
    const run = [...hits, ...noise(400), "FAIL totals", ...noise(400), "7 of 8 passed"].join("\n");
    expect(sentFor("grep -rn total src; ./check", run, rtk())).toMatch(/FAIL totals.*7 of 8 passed/s);
  });

  test.each([
    "copied record 2999 to the …77 tokens truncated…",
    "copied record 2999 to the bin",
    "copied record 99999999 to the archive",
  ])("keeps %j among lines of its shape", (line) =>
    expect(sentFor("./migrate", noise(6000).with(2999, line).join("\n"), rtk())).toContain(line),
  );

  test("keeps an item of each category, at any depth", () => {
    const stateOf = (at) => (at === 1500 ? "evicted" : at > 400 && at < 900 ? "waiting" : "ready");
    const pods = times(2000, (at) => ({ id: at, status: { state: stateOf(at), address: `10.0.0.${at}` } }));
    expect(fromTool(JSON.stringify(pods))).toMatch(/"waiting".*"evicted"/s);
  });

  test("does not call values the same that differ in what was cut from them", () => {
    const hosts = times(8, (at) => ({ id: at, config: `${"a=1;".repeat(1500)}tls=${at};${"b=2;".repeat(1500)}` }));
    expect(fromTool(JSON.stringify(hosts))).toContain("characters left out");
    expect(fromTool(JSON.stringify(hosts))).not.toContain("each also has");
  });

  test("keeps a sign of trouble on a line that looks like the rest", () => {
    const retried = "copied record 2999 to the archive (attempt 3)";
    expect(sentFor("./migrate", noise(6000).with(2999, retried).join("\n"), rtk())).toContain(retried);
  });

  test("is harder at each intensity", () => {
    const sizes = ["minimal", "standard", "aggressive"].map(
      (intensity) => sentFor("./migrate", output.join("\n"), rtk({ intensity })).length,
    );
    expect(sizes[0]).toBeGreaterThan(sizes[1]);
    expect(sizes[1]).toBeGreaterThan(sizes[2]);
  });

  test("finds an error within one very long line, and breaks no character", () => {
    const sent = sentFor("./dump", `a${"🙂".repeat(50_000)} Error: boom ${"🙂".repeat(50_000)}`, rtk());
    expect(sent.length).toBeLessThan(24_000);
    expect(sent).toContain("Error: boom");
    expect(sent.isWellFormed()).toBe(true);
  });

  test.each(["git diff", "./review", "cat a.patch"])("keeps every line of a long diff from %s", (command) => {
    const changed = codeLines(3000).map((line, at) => (at === 899 ? "-require_login()" : `+${line}`));
    const diff = ["diff --git a/a.py b/a.py", "--- a/a.py", "+++ b/a.py", "@@ -1 +1,2999 @@", ...changed].join("\n");
    expect(sentFor(command, diff, rtk({ intensity: "aggressive" }))).toBe(diff);
  });

  test("keeps the patches within an API response", () => {
    const files = times(300, (at) => ({
      filename: `f${at}.py`,
      patch: `@@ -1 +1 @@\n-${"old ".repeat(50)}\n+new${at}`,
    }));
    const sent = fromTool(JSON.stringify(files));
    expect(files.filter(({ patch }) => !sent.includes(JSON.stringify(patch)))).toEqual([]);
  });
});

describe("the gutter of a file read", () => {
  const lines = codeLines(200).with(4, "12\tlooks numbered");
  const sentAt = (intensity) =>
    shortenAll(exchange("Read", { file_path: "a.ts" }, numbered(lines)), rtk({ intensity })).last;

  test.each(["minimal", "standard"])("stays at intensity %s", (intensity) => {
    expect(sentAt(intensity)).toBe(numbered(lines));
  });

  test("keeps every tenth number at intensity aggressive, and one that could be misread", () => {
    const [note, ...shown] = sentAt("aggressive").split("\n");
    expect(note).toContain("every 10th line");
    expect(shown).toEqual(
      lines.map((line, at) => ([1, 5].includes(at + 1) || at % 10 === 9 ? `${at + 1}\t${line}` : line)),
    );
  });

  test("is not confused with a file's own first column", () => {
    expect(sentFor("cat rows.tsv", numbered(lines), rtk({ intensity: "aggressive" }))).toBe(numbered(lines));
  });
});

test("one line just past the size limit keeps a good part of what it may", () => {
  const sent = fromTool(times(3500, (at) => `package${at}`).join(" "));
  expect(sent).toMatch(/^package0 .*characters left out.* package3499$/);
  expect(sent.length).toBeGreaterThan(15_000);
});

test("an agent without tool calls gets the whole of a cut result by repeating its command", () => {
  const hits = times(3000, (at) => `src/m${at % 40}.py:${at}:total_${at} = price * ${at}`).join("\n");
  const observation = `<returncode>0</returncode>\n<output>\n${hits}\n</output>`;
  const run = (turn, command) => [
    { role: "assistant", text: `Looking.\n\`\`\`bash\n${command}\n\`\`\``, turn },
    { role: "user", text: observation, turn },
  ];
  const after = (command) => shortenAll([...run(1, "grep -rn total src"), ...run(2, command)], rtk());
  expect(after("grep -rn total src").texts[1]).toContain("repeat the call to see all");
  expect(after("grep -rn total src").last).toBe(observation);
  expect(after("grep -rn price src").last).not.toBe(observation);
});
