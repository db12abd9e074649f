import type { DialectId, Usage } from "../../shared/record.ts";
import type { Prompt } from "../prompt/prompt.ts";
import type { JsonObject } from "./json.ts";
import type { Edit } from "./splice.ts";

/** The dialects that share a base URL. */
export type Family = "anthropic" | "openai" | "gemini";

/** One run of a model over a prompt. */
export interface Pass extends Usage {
  model?: string;
}

/** What a provider says that it bills for a call. */
export interface Receipt {
  usage?: Usage;
  /** Each billed pass in order, where `usage` is not all: the provider may compact, consult or fall back by itself. */
  passes?: Pass[];
  /** The service tier or speed. */
  tier?: string;
  region?: string;
  searches?: number;
}

/** What has been read of a response so far. */
export interface Reply extends Receipt {
  text: string;
  callId?: string;
  /** Of its first block of thinking. */
  signature?: string;
  /** The characters of output that are not in `text`, for a reply whose usage never comes. */
  otherChars?: number;
  /** The usage so far leaves out the output. */
  unfinished?: boolean;
  /** The kind of error that it ended with. */
  failure?: string;
  /** A model declined for a reason that is not billed unless it had begun to answer. */
  declinedFree?: boolean;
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
