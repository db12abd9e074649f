// A token classifier small enough to build in a test, in the files and with the interface of the published ones.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** The model wants these words dropped, and all others kept. */
export const FILLER = "the a of that really just basically quite very and is it to we not".split(" ");
const PIECES = ["cache", "stale", "entry", "un", "##load", "##ed", ".", ","];
const SPECIAL = ["[PAD]", "[UNK]", "[CLS]", "[SEP]"];
const VOCABULARY = [...SPECIAL, ...FILLER, ...PIECES];
const [FLOAT, INT64] = [1, 7];

// Protocol Buffers, with the field numbers of onnx.proto.
const varint = (value) => (value < 128 ? [value] : [(value & 127) | 128, ...varint(value >>> 7)]);
const int = (field, value) => Buffer.from([...varint(field << 3), ...varint(value)]);
function bytes(field, ...parts) {
  const content = Buffer.concat(parts.map((part) => Buffer.from(part)));
  return Buffer.concat([Buffer.from([...varint((field << 3) | 2), ...varint(content.length)]), content]);
}

const node = (operator, inputs, output) =>
  bytes(1, ...inputs.map((input) => bytes(1, input)), bytes(2, output), bytes(4, operator));
const constant = (name, type, dims, values) =>
  bytes(5, ...dims.map((dim) => int(1, dim)), int(2, type), bytes(8, name), bytes(9, values.buffer));
const port = (field, name, type, dims) =>
  bytes(
    field,
    bytes(1, name),
    bytes(2, bytes(1, int(1, type), bytes(2, ...dims.map((dim) => bytes(1, bytes(2, dim)))))),
  );

/** Like BERT, it has an embedding for each position, and fails on a longer input. */
function weights({ positions, labels }) {
  const row = (token) =>
    Array.from({ length: labels }, (_, label) => (label === 1 ? (FILLER.includes(token) ? -2 : 2) : 0));
  const graph = [
    node("Gather", ["by_token", "input_ids"], "of_token"),
    node("CumSum", ["attention_mask", "axis"], "position"),
    node("Gather", ["by_position", "position"], "of_position"),
    node("Add", ["of_token", "of_position"], "logits"),
    bytes(2, "tiny"),
    constant("by_token", FLOAT, [VOCABULARY.length, labels], Float32Array.from(VOCABULARY.flatMap(row))),
    constant("by_position", FLOAT, [positions + 1, labels], new Float32Array((positions + 1) * labels)),
    constant("axis", INT64, [], BigInt64Array.of(1n)),
    ...["input_ids", "attention_mask", "token_type_ids"].map((name) => port(11, name, INT64, ["batch", "tokens"])),
    port(12, "logits", FLOAT, ["batch", "tokens", "labels"]),
  ];
  return Buffer.concat([int(1, 8), bytes(7, ...graph), bytes(8, int(2, 14))]);
}

const special = (id) => ({ SpecialToken: { id, type_id: 0 } });
const TOKENIZER = {
  added_tokens: SPECIAL.map((content, id) => ({ id, content, special: true })),
  normalizer: { type: "BertNormalizer", clean_text: true, handle_chinese_chars: true, lowercase: true },
  pre_tokenizer: { type: "BertPreTokenizer" },
  post_processor: {
    type: "TemplateProcessing",
    single: [special("[CLS]"), { Sequence: { id: "A", type_id: 0 } }, special("[SEP]")],
  },
  decoder: { type: "WordPiece", prefix: "##" },
  model: {
    type: "WordPiece",
    unk_token: "[UNK]",
    continuing_subword_prefix: "##",
    vocab: Object.fromEntries(VOCABULARY.map((token, id) => [token, id])),
  },
};

/** Writes the model into `folder`, and returns that. */
export function writeTinyModel(folder, { positions = 32, labels = 2 } = {}) {
  mkdirSync(join(folder, "onnx"), { recursive: true });
  writeFileSync(join(folder, "onnx/model.onnx"), weights({ positions, labels }));
  writeFileSync(join(folder, "tokenizer.json"), JSON.stringify(TOKENIZER));
  writeFileSync(join(folder, "tokenizer_config.json"), JSON.stringify({ model_max_length: positions }));
  return folder;
}
