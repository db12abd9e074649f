import { join } from "node:path";
import { conversationsIn } from "../../../src/main/agents/transcripts/read.ts";
import { writeTree } from "../../support/files.js";
import { scratchDir } from "../../support/gateway.js";
import { jsonLines } from "../../support/transcripts.js";

export const STEPS = [
  ["Bash", { command: "ls" }, "one\u2028line"],
  ["Bash", { command: "pwd" }, "/shop"],
];

export function read(contents, name = "session.jsonl") {
  const folder = scratchDir();
  writeTree(folder, { [name]: Array.isArray(contents) ? jsonLines(contents) : contents });
  return readAt(join(folder, name));
}

export async function readAt(path) {
  const skipped = { damagedLines: 0, unknownLines: 0 };
  const conversations = await Array.fromAsync(conversationsIn(path, skipped));
  const histories = conversations.map(({ dialect, body }) =>
    [...dialect.read(body).head.system, ...dialect.read(body).items].map(
      ({ turn, text, call }) => `${turn} ${text || call.id}`,
    ),
  );
  return { conversations, histories, skipped };
}
