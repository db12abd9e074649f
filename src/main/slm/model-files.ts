import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join } from "node:path";

/** The quantised weights first: they load and run sooner. */
const WEIGHTS = ["onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx"];
/** WebAssembly has 4 GB of memory, and loading holds the weights more than once. */
const MAX_WEIGHTS_BYTES = 2 ** 30;

export interface ModelFiles {
  weightsPath: string;
  tokenizer: object;
  tokenizerConfig: { model_max_length?: number };
}

/** `path` is a model's folder as Hugging Face lays it out, or one .onnx file within such a folder. */
export function findModelFiles(path: string): ModelFiles {
  if (!isAbsolute(path)) throw new Error(`${path} is not an absolute path`);
  if (!existsSync(path)) throw new Error(`${path} does not exist`);
  const weightsPath = (path.endsWith(".onnx") ? [path] : WEIGHTS.map((name) => join(path, name))).find(isFile);
  if (!weightsPath) throw new Error(`${path} holds none of ${WEIGHTS.join(", ")}`);
  if (statSync(weightsPath).size > MAX_WEIGHTS_BYTES) throw new Error(`${weightsPath} is over the limit of 1 GB`);

  const beside = dirname(weightsPath);
  const folder = basename(beside) === "onnx" && !isFile(join(beside, "tokenizer.json")) ? dirname(beside) : beside;
  return {
    weightsPath,
    tokenizer: readJson(join(folder, "tokenizer.json")),
    tokenizerConfig: readJson(join(folder, "tokenizer_config.json")),
  };
}

const isFile = (path: string) => existsSync(path) && statSync(path).isFile();

function readJson(path: string): object {
  if (!isFile(path)) throw new Error(`${path} is missing`);
  try {
    return JSON.parse(new TextDecoder().decode(readFileSync(path)));
  } catch (error) {
    // The parser's own message quotes the file, and this one is stored with the request.
    throw error instanceof SyntaxError ? new Error(`${path} is not valid JSON`) : error;
  }
}
