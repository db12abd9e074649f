import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { ProseModel } from "../../src/main/slm/prose-model.ts";
import { scratchDir } from "../support/gateway.js";
import { writeTinyModel } from "../support/tiny-model.js";

function pruner() {
  const model = new ProseModel();
  onTestFinished(() => model.unload());
  return (texts, modelPath, more) =>
    model.prune(texts, { modelPath, compressionRate: 0.5, modelTimeoutMs: 50_000, ...more });
}

test("the model decides which words go, over many windows and with words of several tokens", async () => {
  const texts = ["the cache really unloaded a stale very entry", "the unloaded really cache ".repeat(200).trim(), ""];
  expect(await pruner()(texts, writeTinyModel(scratchDir()))).toEqual([
    "cache unloaded stale entry",
    "unloaded cache ".repeat(200).trim(),
    "",
  ]);
});

test("the path may name the weights, and the tokenizer may have a byte order mark", async () => {
  const folder = writeTinyModel(scratchDir());
  const file = join(folder, "tokenizer.json");
  writeFileSync(file, `\uFEFF${readFileSync(file, "utf8")}`);
  expect(await pruner()(["the cache"], join(folder, "onnx/model.onnx"))).toEqual(["cache"]);
});

test("each fault in the files is named, and the model loads once they are mended", async () => {
  const prune = pruner();
  const folder = scratchDir();
  const faults = [
    [() => rmSync(join(folder, "onnx/model.onnx")), /holds none of onnx\/model_quantized\.onnx/],
    [() => rmSync(join(folder, "tokenizer.json")), /tokenizer\.json is missing/],
    [() => writeFileSync(join(folder, "tokenizer.json"), "<html>"), /tokenizer\.json is not valid JSON$/],
    [() => writeFileSync(join(folder, "tokenizer.json"), "{}"), /the tokenizer beside .* cannot be used/],
    [() => writeFileSync(join(folder, "onnx/model.onnx"), "version https://git-lfs"), /is not an ONNX model/],
  ];
  for (const [spoil, cause] of faults) {
    writeTinyModel(folder);
    spoil();
    await expect(prune(["the cache"], folder)).rejects.toThrow(cause);
  }
  expect(await prune(["the cache"], writeTinyModel(folder))).toEqual(["cache"]);
});

test("a classifier of another kind is refused", async () => {
  const folder = writeTinyModel(scratchDir(), { labels: 9 });
  await expect(pruner()(["the cache"], folder)).rejects.toThrow(/two logits for each token/);
});

test("after a time-out the next call does not wait again", async () => {
  const prune = pruner();
  const folder = writeTinyModel(scratchDir());
  await expect(prune(["the cache"], folder, { modelTimeoutMs: 1 })).rejects.toThrow("the model took over 1 ms");
  await expect(prune(["the cache"], folder)).rejects.toThrow("a moment ago");
});
