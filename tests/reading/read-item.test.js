import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readItem } from "../../src/main/reading/read-item.ts";
import { commandPassage, conversation } from "../support/results.js";

const partsOf = (items) => readItem(items, items.length - 1);
const read = (...calls) => partsOf(conversation(...calls));
const passageIn = (parts) => parts.find((part) => typeof part !== "string");
const joined = (parts) => parts.map((part) => part.text ?? part).join("");
const spelled = ({ program, args }) => [program, ...args].join(" ");

describe("a command line", () => {
  test.each([
    ["cd app && CI=1 npx -y vitest@3 run 2>&1 | tail -20", ["vitest run"]],
    ["pnpm --filter web test", ["pnpm test"]],
    ["pnpm --filter web exec tsc --noEmit", ["tsc --noEmit"]],
    ["yarn workspace api jest", ["jest"]],
    ["uv run --with rich python -m pytest -x", ["pytest -x"]],
    ["timeout -s KILL 60 env A=b ./node_modules/.bin/eslint .", ["eslint ."]],
    [`bash -lc 'git -C "my app" --no-pager status; bunx tsc'`, ["git status", "tsc"]],
    ["cat > a.txt <<'END'\nrm -rf x && it's text\nEND\ngo vet ./...", ["go vet ./..."]],
    ['git commit -m "a; b | c" # then push', ["git commit -m a; b | c"]],
    ["for f in a b; do\n  wc -l $f\ndone", ["wc -l $f"]],
    ["make \\\n  all > build.log", ["make all"]],
  ])("%j runs %j", (line, commands) => {
    expect(commandPassage(line, "").commands.map(spelled)).toEqual(commands);
  });

  test.each([
    ["cat a.py", "file"],
    ["sed -n '1,20p' a.py", "file"],
    ["nl -ba a.py | sed -n 5,9p", "file"],
    ["head -n 3 a.py", "file"],
    ["git show HEAD~1:src/a.py", "file"],
    ["npm test; cat a.py", "file"],
    ["find . -name '*.py' | xargs cat", "file"],
    ["find . -name '*.py' -exec cat {} +", "file"],
    ["gh api repos/a/b/contents/c --jq .content | base64 -d", "file"],
    ["python3 - <<E\nprint(open('a.py').read())\nE", "file"],
    ["docker exec web cat /etc/hosts", "file"],
    ["git status && git diff", "diff"],
    ["gh pr diff 7", "diff"],
    ["git diff --stat", "shell"],
    ["cat a.py | wc -l", "shell"],
    ["npm test | grep FAIL | head", "shell"],
    ["echo ---; rg -n todo", "search"],
    ["rg --files src", "listing"],
  ])("%j prints text of kind %s", (line, kind) => {
    expect(commandPassage(line, "").kind).toBe(kind);
  });

  test("is known to print a patch by its output", () => {
    expect(commandPassage("./review.sh", "diff --git a/x b/x\n").kind).toBe("diff");
  });

  test("may be repeated only if it has no effects", () => {
    const lines = ["cd a && cat b | head", "make && cat log", "echo x >> f; cat f", "find . -delete", "npm test"];
    lines.push("sed -Ei s/a/aa/ x && grep aa x", "awk -i inplace 1 x; ls", "fd -e log -x rm -v", "git stash push -p");
    lines.push("source ./deploy.sh && ls", "echo $(./migrate.sh); ls", "find . -iname '*.md'");
    expect(lines.filter((line) => commandPassage(line, "").repeatable)).toEqual([lines[0], lines.at(-1)]);
  });

  test("is read without an error, however broken", async () => {
    const piece = fc.constantFrom(..."'\"`\\$()|&;<>#\n a", "<<", "bash -c ", "npx ", "git -C ");
    const isRead = (pieces) => Array.isArray(commandPassage(pieces.join(""), "").commands);
    await fc.assert(fc.property(fc.array(piece, { maxLength: 30 }), isRead), { seed: 1, numRuns: 500 });
  });
});

describe("a client's wrapper", () => {
  const reminder = "\n\n<system-reminder>\nStay on task.\n</system-reminder>\n";
  test.each([
    ["Claude Code", "Bash", `Exit code 2\nBODY${reminder}`, true],
    [
      "OpenCode",
      "read",
      "<path>/a</path>\n<type>file</type>\n<content>\nBODY\n\n(End of file - total 1 lines)\n</content>",
      undefined,
    ],
    [
      "Gemini CLI",
      "run_shell_command",
      "<untrusted_context>\nOutput: BODY\nExit Code: 1\nProcess Group PGID: 9\n</untrusted_context>",
      true,
    ],
    ["Codex", "exec", "Script completed\nWall time 1 seconds\nOutput:\nBODY", undefined],
    ["pi", "bash", "BODY\n\nCommand exited with code 1", true],
  ])("of %s is split off and kept", (_, tool, text, failed) => {
    const parts = read([tool, { command: "make" }, text]);
    expect(passageIn(parts)).toMatchObject({ text: "BODY", failed });
    expect(joined(parts)).toBe(text);
  });

  test("of JSON is opened, with the exit code and the session kept", () => {
    const result = { chunk_id: "a1", wall_time_seconds: 0.2, exit_code: 1, session_id: 7, output: 'say "a"\nb' };
    const parts = read(["exec", 'text(await tools.exec_command({cmd:"go test"}))', JSON.stringify(result)]);
    expect(joined(parts)).toBe('exit_code=1 session_id=7\nOutput:\nsay "a"\nb');
    expect(passageIn(parts)).toMatchObject({ kind: "shell", failed: true, commandLine: "go test" });
  });

  test("is not seen in a file that looks like one", () => {
    const text = '{"exit_code":0,"output":"a\\nb"}';
    expect(joined(read(["Bash", { command: "cat result.json" }, text]))).toBe(text);
    expect(joined(read(["exec", 'text((await tools.exec_command({cmd:"cat result.json"})).output)', text]))).toBe(text);
  });
});

describe("the call behind a result", () => {
  test("may be an argument list", () => {
    const parts = read(["shell", '{"command":["bash","-lc","sed -n 1,5p \'a b.py\'"]}', "x"]);
    expect(passageIn(parts)).toMatchObject({ kind: "file", path: "a b.py" });
  });

  test("may be a script of several commands", () => {
    const script =
      "await Promise.all([tools.exec_command({cmd:'cargo test'}), tools.exec_command({\"cmd\":`git diff`})])";
    const passage = passageIn(read(["exec", script, "x"]));
    expect([passage.kind, ...passage.commands.map(spelled)]).toEqual(["diff", "cargo test", "git diff"]);
  });

  test("counts as a file read when a script computes its command", () => {
    expect(passageIn(read(["exec", "for (const cmd of all) await tools.exec_command({cmd})", "x"])).kind).toBe("file");
  });

  test.each([
    ["PASS src/a.test.js\nTests: 1 passed", "shell"],
    ["\x1b[32mdone", "shell"],
    ["a.ts:1:x\na.ts:2:x\nb.ts:1:x\n", "search"],
    ['if (bad) throw new Error("Error: no");\n', "file"],
    ['{\n  "a": 1\n}', "file"],
  ])("may be missing, and then %j is of kind %s", (text, kind) => {
    expect(passageIn(partsOf([{ role: "tool", text, turn: 1 }])).kind).toBe(kind);
  });

  test("is the command that a poll waits for", () => {
    const running = (id) => `Chunk ID: a\nWall time: 9 seconds\nProcess running with session ID ${id}\nOutput:\n`;
    const parts = read(
      ["exec_command", '{"cmd":"cargo build"}', running(41)],
      ["exec_command", '{"cmd":"npm start"}', running(42)],
      ["write_stdin", '{"session_id":41}', running(41)],
      [
        "write_stdin",
        '{"session_id":41}',
        "Chunk ID: b\nWall time: 0.1 seconds\nProcess exited with code 0\nOutput:\ndone",
      ],
    );
    expect(passageIn(parts)).toMatchObject({ commandLine: "cargo build", failed: false, repeatable: false });
    expect(joined(parts)).toBe("Process exited with code 0\nOutput:\ndone");
  });

  test("may be a fenced command, answered as a user message", () => {
    const answer = { role: "assistant", text: "Look first.\n\n```bash\ncat a.py\n```", turn: 1 };
    const reply = (text) => passageIn(partsOf([answer, { role: "user", text, turn: 1 }]));
    expect(reply("<returncode>0</returncode>\n<output>\nx = 1\n</output>")).toMatchObject({
      kind: "file",
      text: "x = 1\n",
    });
    expect(reply("No, do not run that.").kind).toBe("prose");
  });
});
