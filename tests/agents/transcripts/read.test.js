import { gzipSync, zstdCompressSync } from "node:zlib";
import { expect, test } from "vitest";
import { claudeLines, jsonLines } from "../../support/transcripts.js";
import { read, STEPS } from "./read-file.js";

test("a BOM, CRLF, no final newline and compression change nothing", async () => {
  const clean = jsonLines(claudeLines(STEPS));
  const { histories } = await read(clean);
  expect(histories).toEqual([
    ["0 Fix the cart in s.", "1 toolu_s0", "1 one\u2028line", "2 toolu_s1", "2 /shop", "3 Done."],
  ]);
  for (const [contents, name] of [
    [`\uFEFF${clean.replaceAll("\n", "\r\n").trimEnd()}`],
    [gzipSync(clean), "session.jsonl.gz"],
    [zstdCompressSync(clean), "session.jsonl.zst"],
  ]) {
    expect(await read(contents, name)).toMatchObject({ histories, skipped: { damagedLines: 0, unknownLines: 0 } });
  }
});

test("damaged and unknown lines are counted and skipped, and the client's bookkeeping is neither", async () => {
  const [first, ...rest] = claudeLines(STEPS);
  const odd = jsonLines([first, { hello: 1 }, null, { type: "user" }, { type: "last-prompt", sessionId: "s" }]);
  const { histories, skipped } = await read(`not json\n${odd}${jsonLines(rest)}{"type":"assistant","mess`);
  expect(skipped).toEqual({ damagedLines: 2, unknownLines: 3 });
  expect(histories).toEqual((await read([first, ...rest])).histories);
});

test("a recording is read whole; another JSON file and one that unpacks past the limit are refused", async () => {
  const request = { model: "gpt-5.4", messages: [{ role: "user", content: "hi" }] };
  const { histories } = await read(gzipSync(JSON.stringify({ api: "openai-chat", request })), "one.json.gz");
  expect(histories).toEqual([["0 hi"]]);
  await expect(read("{}", "package.json")).rejects.toThrow("not a recording");
  await expect(read(zstdCompressSync(Buffer.alloc(65 * 2 ** 20, " ")), "big.json.zst")).rejects.toThrow("64 MB");
});
