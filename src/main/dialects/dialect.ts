import type { DialectId, Usage } from "../../shared/record.ts";
import type { Prompt } from "../prompt/prompt.ts";
import type { JsonObject } from "./json.ts";
import type { Edit } from "./splice.ts";

/** The dialects that share a base URL. */
export type Family = "anthropic" | "openai" | "gemini";

/** What has been read of a response so far. */
export interface Reply {
  usage?: Usage;
  text: string;
  callId?: string;
  /** Of its first block of thinking. */
  signature?: string;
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
