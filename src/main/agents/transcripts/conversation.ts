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

/** Where an agent keeps its conversations, and how they are read: as lines of JSON, or else a whole file at a time. */
export interface Transcripts {
  folders(env: Env): string[];
  sideFile?: RegExp;
  lineReader?(): LineReader;
  whole?: { file: RegExp; read(file: string): AsyncIterable<Conversation> };
}

export const timeOf = (timestamp: unknown): number | undefined => Date.parse(String(timestamp)) || undefined;
