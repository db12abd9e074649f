/** A tool call as the model made it. */
export interface ToolCall {
  id: string;
  name: string;
  /** An object, a JSON string or a script, as the client sent it. */
  input: unknown;
}

/** One piece of a prompt. A `call` has no text and is never rewritten. */
export interface Segment {
  role: "system" | "user" | "assistant" | "call" | "tool";
  text: string;
  /** How many model answers have begun at this point; a result shares the turn of its call. */
  turn: number;
  /** The call itself, or the one behind a tool result when the request shows it. */
  call?: ToolCall;
  /** The client's own error flag. Most clients have none. */
  failed?: boolean;
  /** Part of the system prompt, as against a system message within the conversation. */
  systemPrompt?: boolean;
}

/** What one step took out of a segment. */
export interface Change {
  engine: string;
  technique: string;
  charsSaved: number;
  rules?: string[];
}

/** The shortened text that is sent in place of a segment's own. Plain data: the ledger stores it. */
export interface Form {
  text: string;
  changes: Change[];
  /** Content was left out, and is nowhere else in the prompt. */
  omits?: boolean;
  /** The segments that this text points the agent to, by their distance back from it. */
  refersBack?: number[];
  /** The tier that a checkpoint has brought it to. */
  aged?: "moderate" | "summary";
}

/** A segment as the provider sees it. */
export interface SentSegment {
  segment: Segment;
  form?: Form;
}

export const sentText = ({ segment, form }: SentSegment): string => form?.text ?? segment.text;
