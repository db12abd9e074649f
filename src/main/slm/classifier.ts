import { readFileSync } from "node:fs";
import { mean } from "es-toolkit";
import { findModelFiles } from "./model-files.ts";

/** The positions that BERT and XLM-RoBERTa have. */
const MAX_WINDOW = 512;
/** A word of more tokens is judged by its first ones, so that any word fits a window. */
const MAX_WORD_TOKENS = 12;
const INPUTS: Record<string, (id: number) => number> = {
  input_ids: (id) => id,
  attention_mask: () => 1,
  token_type_ids: () => 0,
};

/** An LLMLingua-2 style token classifier: two logits for each token, of which the second means "keep". */
export interface Classifier {
  weightsPath: string;
  /** For each word, the mean probability that its tokens are kept. It gives up between windows after `deadline`. */
  score(words: readonly string[], deadline: number): Promise<number[]>;
}

const importRuntime = () =>
  Promise.all([import("onnxruntime-web"), import("@huggingface/tokenizers")]).catch((cause) => {
    throw new Error("the optional packages onnxruntime-web and @huggingface/tokenizers cannot be loaded", { cause });
  });

export async function loadClassifier(path: string): Promise<Classifier> {
  const { weightsPath, ...files } = findModelFiles(path);
  const [{ env, InferenceSession, Tensor }, { Tokenizer }] = await importRuntime();
  // The other cores belong to the agent's builds and tests.
  env.wasm.numThreads = 1;
  let tokenizer: InstanceType<typeof Tokenizer>;
  try {
    tokenizer = new Tokenizer(files.tokenizer, files.tokenizerConfig);
  } catch (error) {
    throw new Error(`the tokenizer beside ${weightsPath} cannot be used: ${(error as Error).message}`);
  }
  const session = await InferenceSession.create(readFileSync(weightsPath), { logSeverityLevel: 4 }).catch((error) => {
    throw new Error(`${weightsPath} is not an ONNX model that can run here: ${error.message}`);
  });
  const frame = tokenizer.encode("").ids;
  const [opening, closing] = [frame.slice(0, 1), frame.slice(1)];
  const room = Math.min(files.tokenizerConfig.model_max_length ?? MAX_WINDOW, MAX_WINDOW) - frame.length;

  async function keepProbabilities(window: number[]): Promise<number[]> {
    const ids = [...opening, ...window, ...closing];
    const feeds = session.inputNames.map((name) => {
      const valueFor = INPUTS[name];
      if (!valueFor) throw new Error(`the model is no token classifier: it takes an input named ${name}`);
      return [name, new Tensor("int64", BigInt64Array.from(ids.map(valueFor), BigInt), [1, ids.length])];
    });
    const { logits } = await session.run(Object.fromEntries(feeds));
    if (logits?.type !== "float32" || String(logits.dims) !== String([1, ids.length, 2])) {
      throw new Error("the model is no LLMLingua-2 style classifier: it does not give two logits for each token");
    }
    const data = logits.data as Float32Array;
    return window.map((_, at) => {
      const [drop = 0, keep = 0] = data.subarray(2 * (opening.length + at));
      return 1 / (1 + Math.exp(drop - keep));
    });
  }

  async function score(words: readonly string[], deadline: number): Promise<number[]> {
    const tokensOf = (word: string) => tokenizer.encode(word, { add_special_tokens: false }).ids;
    const scores: number[] = [];
    for (const window of windowsOf(words, (word) => tokensOf(word).slice(0, MAX_WORD_TOKENS), room)) {
      if (Date.now() > deadline) throw new Error("the time was up");
      const probabilities = await keepProbabilities(window.flat());
      for (const { length } of window) scores.push(length ? mean(probabilities.splice(0, length)) : 1);
    }
    return scores;
  }
  return { weightsPath, score };
}

/** The words' tokens, in runs of whole words that have at most `room` tokens. */
function* windowsOf(words: readonly string[], tokensOf: (word: string) => number[], room: number) {
  let window: number[][] = [];
  let size = 0;
  for (const word of words) {
    const tokens = tokensOf(word);
    if (size && size + tokens.length > room) {
      yield window;
      [window, size] = [[], 0];
    }
    window.push(tokens);
    size += tokens.length;
  }
  if (window.length) yield window;
}
