import { describe, expect, test } from "vitest";
import { groupHits } from "../../../../src/main/compression/engines/lite/paths.ts";
import { withoutEscapes } from "../../../../src/main/compression/engines/lite/terminal.ts";
import { commandPassage, sentFor, times } from "../../../support/results.js";
import { exchange, shortenAll } from "../../../support/shorten.js";

describe("file text", () => {
  const file = `${"0,    \n".repeat(400)}\tif not ok: return  # the end  \r\n\n\n\n\x1b[31m\n{\n  "a": 1\n}\n`;
  test.each([
    ["Read", { file_path: "a.py" }],
    ["read_file", { file_path: "a.py" }],
    ["mcp__files__read_text_file", { path: "a.py" }],
    ["Bash", { command: "cat a.py" }],
    ["Bash", { command: "perl -ne 'print if 1..300' a.py" }],
    ["Bash", { command: "unzip -p app.zip a.py" }],
    ["Bash", { command: "tar -xzOf app.tgz a.py" }],
    ["Bash", { command: "tr -d x < a.py" }],
    ["Bash", { command: "hg cat -r 4 a.py" }],
    ["Bash", { command: "adb shell tail /data/a.py" }],
    ["Bash", { command: "dd if=a.py" }],
    ["Bash", { command: "curl -s file:///srv/a.py" }],
    ["Bash", { command: `python3 -c "print(Path('a.py').read_bytes().decode())"` }],
    ["Bash", { command: `python3 -c "print(*linecache.getlines('a.py'))"` }],
    ["Bash", { command: `node -e "fs.createReadStream('a.py').pipe(process.stdout)"` }],
    ["Bash", { command: `deno eval "console.log(Deno.readTextFileSync('a.py'))"` }],
    ["Bash", { command: `ruby -e "puts IO.read('a.py')"` }],
    ["Bash", { command: "tee < a.py" }],
    ["Bash", { command: "fold -s a.py" }],
    ["Bash", { command: "envsubst < a.py" }],
    ["Bash", { command: "sops decrypt a.py" }],
    ["Bash", { command: "cp a.py /dev/stdout" }],
    ["Bash", { command: "aws s3 cp s3://code/a.py -" }],
    ["PowerShell", { command: "$l = Get-Content a.py; $l[0..300]" }],
    ["PowerShell", { command: "[IO.File]::ReadAllText('a.py')" }],
    ["Bash", { command: 'while IFS= read -r line; do echo "$line"; done < a.py' }],
    ["Bash", { command: 'echo "$(<a.py)"' }],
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

test("source that an unknown program prints keeps its spaces and repeats", () => {
  const source = `import os\n\ndef weights():\n    return [\n${"        0,      \n".repeat(200)}    ]\n`;
  expect(sentFor("./vault show weights", source)).toBe(source);
});

describe("a result goes as it came", () => {
  test("if it is small", () => {
    const output = `${"\x1b[32mready\x1b[0m   \n".repeat(30)}{\n  "a": 1\n}`;
    expect(sentFor("./run", output)).toBe(output);
  });

  test("if its short form is hardly shorter", () => {
    const output = `${"\x1b[32mready\x1b[0m\n".repeat(30)}${times(900, (at) => `row ${at} of many`).join("\n")}`;
    expect(sentFor("./run", output)).toBe(output);
  });

  test("if compressToolResults is off", () => {
    const output = "\x1b[31mno\n".repeat(300);
    expect(sentFor("./run", output, { settings: { lite: { compressToolResults: false } } })).toBe(output);
  });
});

describe("terminal output", () => {
  const plain = (text, command = "./get") => withoutEscapes(commandPassage(command, text));
  const [red, green, yellow, blue, inverse] = [31, 32, 33, 34, 7].map((code) => (text) => `\x1b[${code}m${text}\x1b[m`);

  test("loses colours and progress redraws, and says so", () => {
    const meter = times(100, (at) => `fetching the index ${at + 1}%`).join("\r");
    expect(sentFor("./get", `${green("start")}\n${meter}\nstep 1\n\x1b[1A\x1b[2Kstep 2\n`)).toBe(
      "[pith: removed: colour, progress that was drawn over]\nstart\nfetching the index 100%\nstep 2\n",
    );
  });

  test.each([
    "alpha\rbeta",
    "2024;12%\r2025;19%\r2026;31%\r",
    "oak 12%\relm 19%\rash 31%\r",
    "44%\r31%\r25%\r",
    "03/01/2026 open\r04/01/2026 open\r05/01/2026 open\r",
    "=== build ===\r### notes\rend",
    "12% oak\r19% elm\r31% ash\r",
    "due 03/01 rent\rdue 03/09 water\rdue 04/02 power\r",
    "oak ==> shelf\relm ==> crate\rash ==> yard\r",
    "2024 ████ 41\r2025 ██ 19\r2026 ███ 30\r",
    "oak ███\relm █\rash ██\r",
    "oak (7/10)\relm (8/10)\rash (9/10)\r",
    "oak ⠕⠁⠅\relm ⠑⠇⠍\rash ⠁⠎⠓\r",
  ])("keeps the lines that a carriage return ends in %j", (text) => expect(plain(text).text).toBe(text));

  test.each([
    ["[1/3] oak.o\r[2/3] elm.o\r[3/3] ash.o", "[3/3] ash.o"],
    ["\x1b[1G⠙ oak\x1b[1G⠹ elm\x1b[1Gdone", "done"],
    ["\x1b[2K\x1b[G41\x1b[2K\x1b[G42", "41\r42"],
  ])("shows the frames %j as %j", (text, shown) => expect(plain(text).text).toBe(shown));

  test.each([
    ["a status that is only a colour", `${red("●")} mail`],
    ["a status in any other colour", `${yellow("●")} mail is on the spare host`],
    ["a status in a colour of the palette", "\x1b[38;5;208m●\x1b[0m mail"],
    ["two numbers that only colour parts", `limit ${yellow(30)}${blue(60)}`],
    ["a move that parts two values", "mail\x1b[4C17\x1b[30G4"],
    ["a link's address", "\x1b]8;;https://example.com/7\x1b\\mail\x1b]8;;\x1b\\"],
  ])("keeps the escapes of %s, and only those", (_, line) => {
    const others = (paint) => times(60, (at) => `${paint("●")} queue_${at}`).join("\n");
    expect(sentFor("./status", `${others(green)}\n${line}`)).toBe(
      `[pith: removed: colour]\n${others(String)}\n${line}`,
    );
  });

  test.each([
    ["another colour", green, yellow],
    ["highlighting", String, inverse],
    ["no colour", blue, String],
  ])("shows which row stands out by %s", (_, usual, odd) => {
    const rows = (paint) => times(30, (at) => `${(at === 7 ? odd : paint)(`zone-${at}-east`)} port ${at}`).join("\n");
    expect(plain(rows(usual)).text).toBe(rows(odd === String ? usual : String));
  });

  test("keeps red rows, even if they are most", () => {
    const rows = (paint) => times(30, (at) => `${(at === 7 ? paint : red)(`zone-${at}-east`)} port ${at}`).join("\n");
    expect(plain(rows(green)).text).toBe(rows(String));
  });

  test.each([
    ["a level", (at) => `${at % 3 ? green("INFO") : blue("DEBUG")} served /${at}`],
    ["a time", (at) => `served /${at} ${(at % 3 ? green : yellow)(`${at * 90}ms`)}`],
    ["a verdict", (at) => ` ${(at % 3 ? green : yellow)("✓")} adds ${at}`],
  ])("loses colours that only repeat %s", (_, row) => {
    expect(plain(times(30, row).join("\n")).text).not.toContain("\x1b");
  });

  test.each(["Datei 1/2 fehlgeschlagen", "Échec à 10%", "Не удалось 1/2", "could not open 1/2"])(
    "keeps %s under a redraw",
    (failure) => expect(plain(`[=== ]\r[====]\r${failure}\r[====]\rend`).text).toBe(`${failure}\rend`),
  );

  test("shows what backspaces leave, and an error that they drew over", () => {
    const back = (text) => text + "\b".repeat(text.length);
    expect(plain(`push: ${back("- Uploading").repeat(50)}100% of 3 MB\nN\bNAME\n`).text).toBe(
      "push: 100% of 3 MB\nNAME\n",
    );
    expect(plain(`${back("refused ")}retrying`).text).toBe("refused retrying");
  });

  test.each([
    ["git log -p --word-diff=color", `port = ${red("80")}${green("8080")}`],
    ["./changes", `\x1b[36m@@ -1 +1 @@\x1b[m\nrequire ${red("not ")}admin`],
    ["./compare old new", `limit ${red("5")} ${green("50")}\nmode ${red("strict")}`],
    ["git words", `@@ -1 +1 @@\nrequire ${blue("not ")}admin`],
    ["git diff --color=always --color-moved", `@@ -1 +1 @@\n${yellow("-a")}\n${blue("+a")}`],
    ["git words | tail", `login is ${red("not ")}required`],
    ["node compare.js", `login is ${green("now ")}required`],
    ["./compare old new", "keep \x1b[9mnothing\x1b[m everything"],
  ])("keeps the colours that are all that marks a change in %s", (command, text) => {
    expect(plain(text, command).text).toBe(text);
  });

  test("loses the colours of a patch whose lines are signed", () => {
    expect(plain(`@@ -1 +1 @@\n${red("-a")}\n${green("+b")}`, "git diff --color").text).toBe("@@ -1 +1 @@\n-a\n+b");
  });

  test("shows a run of identical lines once, with its count", () => {
    expect(sentFor("./run", `${"Error: pool is full\n".repeat(300)}Killed`)).toBe(
      "Error: pool is full\n[pith: the line above, 300 times in all]\nKilled",
    );
  });

  test("folds a run only from deduplicateThreshold lines up", () => {
    const settings = { rtkConfig: { deduplicateThreshold: 60 } };
    const sent = (count) => sentFor("./run", "Error: pool is full\n".repeat(count), { settings });
    expect(sent(59)).not.toContain("in all");
    expect(sent(60)).toContain("60 times in all");
  });

  test("says that it lost trailing spaces, keeps those of compared lines, and counts blank rows", () => {
    expect(sentFor("./run", `${"title".padEnd(900)}\n${"\n".repeat(40)}- want \n\n\n\n+ want\n`)).toBe(
      "[pith: removed: trailing spaces]\ntitle\n[pith: 40 blank lines]\n- want \n\n\n\n+ want\n",
    );
  });

  test.each([
    ["two values that differ only in them", `got:\n${"title".padEnd(900)}\nwant:\ntitle\n`],
    ["values that were not trimmed", times(200, (at) => `ann${at}${" ".repeat(at % 5)}`).join("\n")],
    ["empty fields", times(99, (at) => `ann${at}\t\t\t\t\t`).join("\n")],
  ])("keeps the spaces of %s", (_, output) => expect(sentFor("./run", output)).toBe(output));

  test("does not count as one the lines that differ in their padding, or in an image that was left out", () => {
    expect(sentFor("./run", times(40, (at) => "north yard".padEnd(30 + at)).join("\n"))).not.toContain("in all");
    const frames = times(9, (at) => `frame data:image/png;base64,${`${at}`.repeat(4000)}`);
    expect(sentFor("./run", frames.join("\n")).match(/of image data/g)).toHaveLength(9);
  });

  test("keeps fenced code, but not output that a client has only fenced", () => {
    const steps = "    advance(cursor)\n".repeat(80);
    const fenced = (language) => `Use this:\n\`\`\`${language}\n${steps}\`\`\`\n`;
    expect(sentFor("gh issue view 1", fenced("py"))).toBe(fenced("py"));
    expect(shortenAll(exchange("Task", {}, fenced(""))).last).toBe(fenced(""));
    expect(sentFor("./run", fenced(""))).toContain("80 times in all");
    expect(sentFor("./run", fenced("py") + steps)).toBe(
      `${fenced("py")}    advance(cursor)\n[pith: the line above, 80 times in all]\n`,
    );
  });

  test("keeps an exit status and a reminder in place", () => {
    const reminder = "\n\n<system-reminder>\nA  \n\n\n\nB\n</system-reminder>";
    expect(sentFor("./run", `Exit code 1\n${red("no").repeat(100)}${reminder}`)).toBe(
      `Exit code 1\n[pith: removed: colour]\n${"no".repeat(100)}${reminder}`,
    );
  });
});

describe("JSON", () => {
  const fields = ['"id": 9007199254740993', '"price": 1.10', '"note": "a  \\"b\\" \\u00e9"'];
  const padded = `{\n${fields.map((field) => " ".repeat(300) + field).join(",\n")}\n}`;

  test("loses its indentation, which is said, and no digit", () => {
    expect(sentFor("curl localhost", `HTTP/1.1 200\n${padded}\ndone`)).toBe(
      '[pith: removed: JSON indentation]\nHTTP/1.1 200\n{"id":9007199254740993,"price":1.10,"note":"a  \\"b\\" \\u00e9"}\ndone',
    );
  });

  test("stays as it is when it was cut short", () => {
    expect(sentFor("curl localhost", padded.slice(0, -1))).toBe(padded.slice(0, -1));
  });
});

describe("logs", () => {
  test("of CI name the job once, and the time when it changes", () => {
    const log = [...times(20, (at) => `01.10000${at + 10}Z step ${at}`), "07.0000000Z ^[[1m##[error]five^[[0m"];
    expect(sentFor("gh run view --log", log.map((end) => `linux\tRun tests\t2026-03-01T10:00:${end}`).join("\n"))).toBe(
      '[pith: removed: colour]\n[pith: the lines below had the prefix "linux\tRun tests\t2026-03-01" and a time, shown when the second changes]\n' +
        `10:00:01 ${times(20, (at) => `step ${at}`).join("\n")}\n10:00:07 ##[error]five`,
    );
  });

  test("of a service keep every time exact, and say where the service's lines end", () => {
    const served = times(30, (at) => `10:00:${at + 10}.123Z GET /${at}`);
    const log = [...served, ...Array(9).fill("10:01:00.000Z idle")].map((line) => `web-1  | 2026-03-01T${line}`);
    expect(sentFor("docker compose logs; df -h .", [...log, "/dev/sda1 97%"].join("\n")).split("\n")).toEqual([
      '[pith: the lines below had the prefix "web-1  | 2026-03-01T"]',
      ...served,
      "10:01:00.000Z idle",
      "[pith: the line above, 9 times in all]",
      "[pith: end of that prefix]",
      "/dev/sda1 97%",
    ]);
  });

  const stamped = (line) => `linux\tTest\t2026-03-01T10:00:01.0000000Z ${line}`;
  const steps = times(12, (at) => `step ${at}`);

  test("of CI run on past grep's separator, which is told from the step's own dashes", () => {
    const log = [...steps.map(stamped), "--", ...["--", ...steps].map(stamped)].join("\n");
    expect(sentFor("gh run view --log | grep -C9 step", log).split("\n").slice(2)).toEqual([
      ...steps.slice(1),
      "--",
      "10:00:01 --",
      ...steps,
    ]);
  });

  test("never have one prefix named within another", () => {
    const log = times(900, (at) => stamped(at % 90 < 40 ? `[mail-server] sent ${at}` : `step ${at}`)).join("\n");
    expect(sentFor("gh run view --log", log, { pipeline: [{ engine: "rtk" }] }).match(/prefix/g)).toHaveLength(1);
  });

  test("keep a prefix that reports an error", () => {
    const log = times(90, (at) => `[ERROR] module ${at}`).join("\n");
    expect(sentFor("./build", log)).toBe(log);
  });
});

describe("paths", () => {
  const hits = times(40, (at) => `${at + 1}:charge(${at})`);
  const inFile = (path) => hits.map((hit) => `${path}:${hit}`).join("\n");

  test("are named once for a file's hits, whose text stays exact", () => {
    const found = "src/cart.py-3-\tx = {a:1:2}  \nsrc/cart.py:4:\t\ttotal\n--\nsrc/cart.py:9:total\r\nsrc/b.py:1:total";
    expect(groupHits(found).text).toBe("src/cart.py\n3-\tx = {a:1:2}  \n4:\t\ttotal\n--\n9:total\r\nsrc/b.py:1:total");
    expect(groupHits("C:\\app\\a.cs:1:x\nC:\\app\\a.cs:2:x").text).toBe("C:\\app\\a.cs\n1:x\n2:x");
  });

  test.each(["41:charge = 0", "\n\n41:charge = 0", "--\n40-# fees", "charge: none"])("end before %j", (other) => {
    const sent = sentFor("grep -rn charge billing; grep -n charge fees.ini", `${inFile("billing/run.py")}\n${other}`);
    expect(sent.split("\n").slice(-2)).toEqual(["[pith: end of the lines from run.py]", other.split("\n").at(-1)]);
  });

  test("keep the count of a log line that a search found many times", () => {
    expect(sentFor("grep timeout api.log", "net/dial.go:77: timeout\n".repeat(60))).toBe(
      "net/dial.go:77: timeout\n[pith: the line above, 60 times in all]\n",
    );
  });

  test("say so when a search prints a file's hits twice", () => {
    const found = [inFile("billing/run.py"), "billing/tax.py:1:charge", inFile("billing/run.py")].join("\n");
    expect(sentFor("rg -n charge billing billing/run.py", found).split("\n").slice(-2)).toEqual([
      "billing/run.py",
      "[pith: the same 40 lines as under this name above]",
    ]);
  });

  test("are not called the same as hits that had a count under them", () => {
    const again = Array(9).fill("billing/run.py:99:charge refused by the bank");
    const found = [inFile("billing/run.py"), ...again, "billing/tax.py:1:charge", inFile("billing/run.py"), again[0]];
    expect(sentFor("grep charge api.log", found.join("\n"))).not.toContain("the same");
  });

  test("are not seen in the lines of one searched file", () => {
    const lines =
      "10:app.run:1:x\n11:app.run:2:y\nbuild/out/a.js\nbuild/out/b.js\nhttp://a.io/b.html:1\nhttp://a.io/b.html:2\n";
    expect(sentFor("grep . notes", lines.repeat(20))).toBe(lines.repeat(20));
  });

  const root = "/home/someone/projects/shop/packages/";
  const names = times(20, (at) => `m${at}.ts`);
  const listing = [...names.map((name) => `api/${name}`), "web/c.ts", "cli/d.ts", "docs/e.md"].map(
    (path) => root + path,
  );

  test("share one long root", () => {
    expect(sentFor("find $PWD", listing.join("\n"))).toBe(
      `[pith: …/ stands for ${root}]\n…/api/\n  ${names.join("\n  ")}\n…/web/c.ts\n…/cli/d.ts\n…/docs/e.md`,
    );
  });

  test("stay whole above lines that would seem to be in their folder", () => {
    const output = `${listing.slice(0, 20).join("\n")}\n  notes.txt`;
    expect(sentFor("find $PWD; ls -m", output)).toBe(output);
  });
});
