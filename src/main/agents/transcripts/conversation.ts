import type { Dialect, Receipt } from "../../dialects/dialect.ts";
import type { JsonObject } from "../../dialects/json.ts";
import type { Env } from "../connector.ts";

/** What a transcript says of one model call. */
export interface CallFacts extends Receipt {
  model: string;
  at?: number;
  /** For a call with no usage: the tokens of its output, and the part of them that stays in the history unseen. */
  output?: number;
  thought?: number;
}

/** One unbroken history. A compaction or a rewind begins another. */
export interface Conversation {
  agent: string;
  dialect: Dialect;
  /** A request that holds the whole history, the last answer included. */
  body: JsonObject;
  /** The tokens of a system prompt and tools that the body leaves out, where no usage tells them. */
  headTokens?: number;
  /** The call that produced the model's answer of this number, counted from 1; none for an answer carried over. */
  callOf(turn: number): CallFacts | undefined;
}

/** Puts one file's lines together into conversations. */
export interface LineReader {
  /** Whether the line is in this agent's format. */
  knows(line: JsonObject): boolean;
  /** Returns the conversation that this line ended, if it ended one. */
  add(line: JsonObject): Conversation | undefined;
  finish(): Conversation[];
}

export interface SkippedLines {
  /** Not JSON: cut off, as a rule. */
  damagedLines: number;
  unknownLines: number;
}

export interface TranscriptFile {
  path: string;
  bytes: number;
  changedAt: number;
}

/** Where an agent keeps its conversations, and each form in which they can be read. */
export interface Transcripts {
  /** Folders, or single files. */
  folders(env: Env): string[];
  sideFile?: RegExp;
  lineReader?(): LineReader;
  /** Reads a file that is one JSON object, if that is in this agent's format. */
  document?(value: JsonObject): Conversation[] | undefined;
  /** One file with many sessions. Each stands for a file of its own, at a path that `file` matches too. */
  database?: {
    file: RegExp;
    sessionsIn(file: TranscriptFile): Promise<TranscriptFile[]>;
    read(path: string, skipped: SkippedLines): AsyncIterable<Conversation>;
  };
}

/** The call behind each answer. A run of the model's messages is one answer. */
export function callsByTurn(messages: { byModel: boolean; call?: CallFacts }[]): Conversation["callOf"] {
  const answers = messages.filter(({ byModel }, at) => byModel && !messages[at - 1]?.byModel);
  return (turn) => answers[turn - 1]?.call;
}

export const timeOf = (timestamp: unknown): number | undefined => Date.parse(String(timestamp)) || undefined;
