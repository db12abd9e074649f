import { describe, expect, test } from "vitest";
import { sentFor, times } from "../../../support/results.js";
import { exchange, shortenAll } from "../../../support/shorten.js";

describe("file text", () => {
  const file = `${"0,\n".repeat(200)}\tif not ok: return  # the end  \r\n\n\n\n\x1b[31m\n{\n  "a": 1\n}\n`;
  test.each([
    ["Read", { file_path: "a.py" }],
    ["read_file", { file_path: "a.py" }],
    ["mcp__files__read_text_file", { path: "a.py" }],
    ["Bash", { command: "cat a.py" }],
    ["Bash", { command: "perl -ne 'print if 1..300' a.py" }],
    ["Bash", { command: "unzip -p app.zip a.py" }],
    ["Bash", { command: "tar -xzOf app.tgz a.py" }],
    ["Bash", { command: "tr -d x < a.py" }],
    ["Bash", { command: "grep -A3 0 a.py" }],
    ["exec_command", '{"cmd":"sed -n 1,300p a.py"}'],
    ["exec", 'text((await tools.exec_command({cmd:"cat a.py"})).output)'],
  ])("passes byte for byte from %s %j", (tool, input) => {
    for (const engine of ["lite", "rtk"]) {
      expect(shortenAll(exchange(tool, input, file), { pipeline: [{ engine }] })).toMatchObject({
        last: file,
        skips: [],
      });
    }
  });
});

describe("terminal output", () => {
  test("loses colours and progress redraws", () => {
    expect(sentFor("./get", "\x1b[32mstart\x1b[0m\n10%\r60%\r100%\nstep 1\n\x1b[1A\x1b[2Kstep 2\n")).toBe(
      "start\n100%\nstep 2\n",
    );
  });

  test("keeps an error that was drawn over, and lines that a carriage return ends", () => {
    expect(sentFor("./get", "\x1b[0mОшибка: файл не найден 5%\r9%\r100%\r\nalpha\rbeta")).toBe(
      "Ошибка: файл не найден 5%\n100%\r\nalpha\nbeta",
    );
  });

  test("shows a run of identical lines once, with its count", () => {
    expect(sentFor("./run", `${"Error: pool is full\n".repeat(300)}Killed`)).toBe(
      "Error: pool is full\n[pith: the line above, 300 times in all]\nKilled",
    );
  });

  test("folds a run only from deduplicateThreshold lines up", () => {
    const sent = (count) =>
      sentFor("./run", "Error: pool is full\n".repeat(count), {
        settings: { rtkConfig: { deduplicateThreshold: 10 } },
      });
    expect(sent(9)).not.toContain("in all");
    expect(sent(10)).toContain("10 times in all");
  });

  test("takes a bar for progress, but not a heading", () => {
    expect(sentFor("./run", "[====    ]\r=== build ===\r### notes\rend")).toBe("=== build ===\n### notes\nend");
  });

  test("loses trailing spaces, except on compared lines", () => {
    expect(sentFor("./run", "title   \n\n\n\n- want \n+ want\n")).toBe("title\n\n- want \n+ want\n");
  });

  test.each([
    ["two values that differ only in them", "--- FAIL: TestRender\ngot:\ntitle \n\n\nbody\nwant:\ntitle\n\nbody\n"],
    ["empty fields", "name\tnote\nann\t\nbo\tlate\n"],
    ["printed code", "def f():\n    pass\n\n\ndef g():\n    pass\n"],
  ])("keeps the spaces and blank lines of %s", (_, output) => {
    expect(sentFor("./run", output)).toBe(output);
  });

  test("shows what backspaces leave, and an error that they drew over", () => {
    const back = (text) => text + "\b".repeat(text.length);
    expect(sentFor("./push", `push: ${back("- Uploading").repeat(50)}100% of 3 MB\nN\bNAME\n`)).toBe(
      "push: 100% of 3 MB\nNAME\n",
    );
    expect(sentFor("./push", `${back("refused ")}retrying`)).toBe("refused retrying");
  });

  test.each(["Datei 1/2 fehlgeschlagen", "Échec à 10%", "Не удалось 1/2", "could not open 1/2"])(
    "keeps %s under a redraw",
    (failure) => expect(sentFor("./get", `\x1b[0m${failure}\rend`)).toBe(`${failure}\nend`),
  );

  test("keeps fenced code, but not output that a client has only fenced", () => {
    const steps = "    advance(cursor)  \n".repeat(20);
    const fenced = (language) => `Use this:\n\`\`\`${language}\n${steps}\`\`\`\n`;
    expect(sentFor("gh issue view 1", fenced("py"))).toBe(fenced("py"));
    expect(shortenAll(exchange("Task", {}, fenced(""))).last).toBe(fenced(""));
    expect(sentFor("./run", fenced(""))).toContain("20 times in all");
    expect(sentFor("./run", fenced("py") + steps)).toBe(
      `${fenced("py")}    advance(cursor)\n[pith: the line above, 20 times in all]\n`,
    );
  });

  test("keeps a reminder in place", () => {
    const reminder = "\n\n<system-reminder>\nA  \n\n\n\nB\n</system-reminder>";
    expect(sentFor("./run", `Exit code 1\n\x1b[31mno\x1b[0m${reminder}`)).toBe(`Exit code 1\nno${reminder}`);
  });

  test("passes whole when compressToolResults is off", () => {
    expect(sentFor("./run", "\x1b[31mno", { settings: { lite: { compressToolResults: false } } })).toBe("\x1b[31mno");
  });
});

describe("JSON", () => {
  const padded = '{\n  "id": 9007199254740993,\n  "price": 1.10,\n  "note": "a  \\"b\\" \\u00e9"\n}';
  const tight = '{"id":9007199254740993,"price":1.10,"note":"a  \\"b\\" \\u00e9"}';

  test("loses its padding and no digit, also among other lines", () => {
    expect(sentFor("curl localhost", `HTTP/1.1 200\n${padded}\ndone`)).toBe(`HTTP/1.1 200\n${tight}\ndone`);
  });

  test("stays as it is when it was cut short", () => {
    expect(sentFor("curl localhost", padded.slice(0, -1))).toBe(padded.slice(0, -1));
  });
});

describe("logs", () => {
  test("of CI name the job once, and the time when it changes", () => {
    const log = [
      "01.1000000Z one",
      "01.2000000Z ^[[1mtwo^[[0m",
      "01.3000000Z three",
      "01.4000000Z four",
      "07.0000000Z ##[error]five",
    ];
    expect(sentFor("gh run view --log", log.map((end) => `linux\tRun tests\t2026-03-01T10:00:${end}`).join("\n"))).toBe(
      '[pith: the next 5 lines had the prefix "linux\tRun tests\t2026-03-01" and a time, shown when the second changes]\n' +
        "10:00:01 one\ntwo\nthree\nfour\n10:00:07 ##[error]five",
    );
  });

  test("of a service keep every time exact", () => {
    const log = times(6, (at) => `web-1  | 2026-03-01T10:00:0${at}.123Z GET /${at}`).join("\n");
    expect(sentFor("docker compose logs", log).split("\n").slice(0, 2)).toEqual([
      '[pith: the next 6 lines had the prefix "web-1  | 2026-03-01T"]',
      "10:00:00.123Z GET /0",
    ]);
  });

  test("keep a prefix that reports an error", () => {
    const log = times(40, (at) => `[ERROR] module ${at}`).join("\n");
    expect(sentFor("./build", log)).toBe(log);
  });
});

describe("paths", () => {
  test("are named once for a file's hits, whose text stays exact", () => {
    const hits = "src/cart.py-3-\tx = {a:1:2}  \nsrc/cart.py:4:\t\ttotal\n--\nsrc/cart.py:9:total\r\nsrc/b.py:1:total";
    expect(sentFor("rg -n -B1 total", hits)).toBe(
      "src/cart.py\n3-\tx = {a:1:2}  \n4:\t\ttotal\n--\n9:total\r\nsrc/b.py:1:total",
    );
  });

  test("are not seen in the lines of one searched file", () => {
    const lines =
      "10:app.run:1:x\n11:app.run:2:y\nbuild/out/a.js\nbuild/out/b.js\nhttp://a.io/b.html:1\nhttp://a.io/b.html:2";
    expect(sentFor("grep . notes", lines)).toBe(lines);
  });

  test("share one long root", () => {
    const root = "/home/someone/projects/shop/packages/";
    const listing = ["api/a.ts", "api/b.ts", "web/c.ts", "cli/d.ts", "docs/e.md"].map((path) => root + path).join("\n");
    expect(sentFor("find $PWD", listing)).toBe(
      `[pith: …/ stands for ${root}]\n…/api/\n  a.ts\n  b.ts\n…/web/c.ts\n…/cli/d.ts\n…/docs/e.md`,
    );
  });

  test("are grouped with Windows separators too", () => {
    expect(sentFor("rg -n x", "C:\\app\\a.cs:1:x\nC:\\app\\a.cs:2:x")).toBe("C:\\app\\a.cs\n1:x\n2:x");
  });
});
