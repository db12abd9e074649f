import type { DialectId, Usage } from "../../shared/record.ts";
import type { Segment } from "../compression/segment.ts";
import type { JsonObject, JsonPath } from "./json.ts";
import type { Edit } from "./splice.ts";

/** The dialects that share a base URL. */
export type Family = "anthropic" | "openai" | "gemini";

/** A request as Pith sees it, in any dialect. */
export interface Prompt {
  /** The system prompt first, then the history. */
  segments: Segment[];
  /** Where each segment's text lies in the body. */
  paths: JsonPath[];
  /** Signed thinking: how many segments precede each block, and what must go to leave it out. */
  thinking: { after: number; path: JsonPath }[];
  tools: unknown[];
  cacheMarked: boolean;
  /** The dialect's providers cache a prefix with no marker. */
  cachesUnasked: boolean;
  /** How long the provider keeps this request's prefix. */
  cacheLifeMs: number;
  structuredOutput: boolean;
  /** The body itself asks the provider to compact the conversation. */
  compaction?: boolean;
  /** The provider may clear or cut earlier results by itself. */
  forgetful?: boolean;
  maxTokens?: number;
}

/** What has been read of a response so far. */
export interface Reply {
  usage?: Usage;
  text: string;
  callId?: string;
}

export interface Dialect {
  id: DialectId;
  family: Family;
  /** Undefined for a body of another shape. */
  read(body: JsonObject): Prompt | undefined;
  /** Puts text at the head of the system prompt. */
  addInstructions(body: JsonObject, text: string): Edit;
  /** Takes a whole response body, or one event of a stream. */
  readReply(event: JsonObject, reply: Reply): void;
}

export const MINUTE_MS = 60_000;
