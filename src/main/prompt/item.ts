/** A tool call as the model made it. */
export interface ToolCall {
  id: string;
  name: string;
  /** An object, a JSON string or a script, as the client sent it. */
  input: unknown;
}

/** A symbol, so that it is not copied to a worker. */
export const IDENTITY = Symbol("identity");

/** One piece of a prompt. A `call` has its text in its arguments, and is never rewritten. */
export interface Item {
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
  [IDENTITY]?: object;
}

/** What one step took out of an item. */
export interface Change {
  engine: string;
  technique: string;
  charsSaved: number;
  rules?: string[];
}

/** The shortened text that is sent in place of an item's own. Plain data: the ledger stores it. */
export interface Form {
  text: string;
  changes: Change[];
  /** Content was left out, and is nowhere else in the prompt. */
  omits?: boolean;
  /** The items that this text points the agent to, by their distance back from it. */
  refersBack?: number[];
  /** A checksum of the calls among those, whose arguments a client may clear without breaking the hash chain. */
  callsSum?: number;
  /** The tier that a checkpoint has brought it to. */
  aged?: "moderate" | "summary";
}

/** An item as the provider sees it. */
export interface SentItem {
  item: Item;
  form?: Form;
}

export const sentText = ({ item, form }: SentItem): string => form?.text ?? item.text;

export const unshortened = (item: Item): SentItem => ({ item });

/** What a model reads of an item or a tool's definition. */
export function readable(value: unknown): string {
  try {
    return typeof value === "string" ? value : (JSON.stringify(value) ?? "");
  } catch {
    // Nested too deeply to serialise.
    return "";
  }
}

export const textOf = ({ role, text, call }: Item): string =>
  role === "call" && call ? `${call.name} ${readable(call.input)}` : text;

/** The same object in each request of a conversation, so that what is derived from an item can be kept in a WeakMap. */
export const identityOf = (item: Item): object => item[IDENTITY] ?? item;
