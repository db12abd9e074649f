import type { Item } from "./item.ts";

/** Where something lies in the client's JSON. */
export type Place = readonly (string | number)[];

export interface Tool {
  name: string;
  /** The namespace that it is listed under. */
  group?: string;
  /** As the client sent it. */
  definition: unknown;
  /** The model sees it only once it has searched for it. */
  deferred: boolean;
}

/** What stands before the history. The hash chain leaves it out, since clients change it in mid-conversation. */
export interface Head {
  tools: Tool[];
  system: Item[];
  /** For how long each cache marker of the request asks that its prefix be kept, in milliseconds. */
  markers: number[];
}

/** A block of the model's reasoning. Clients may drop it, so it is no link of the hash chain either. */
export interface Thinking {
  /** How many items precede it. */
  after: number;
  /** As much of it as can be read. */
  text: string;
  /** It may bind the block to the prompt that it was made on. */
  signature?: string;
  /** What must go to leave it out. */
  places: Place[];
}

/** A request as Pith sees it, in any dialect. */
export interface Prompt {
  head: Head;
  items: Item[];
  thinking: Thinking[];
  places: { system: Place[]; items: Place[] };
  /** For how long the dialect's providers keep a prefix that has no marker, if they do. */
  unaskedCacheMs?: number;
  structuredOutput: boolean;
  /** The body itself asks the provider to compact the conversation. */
  compaction?: boolean;
  /** The history holds a summary that the provider made, in place of its opening. */
  compacted?: boolean;
  /** The provider keeps the conversation: this request opens it, or holds only what is new. */
  heldByProvider?: "opens" | "continues";
  /** The provider may clear or cut earlier results by itself. */
  forgetful?: boolean;
  maxTokens?: number;
}

export const NO_PROMPT: Prompt = {
  head: { tools: [], system: [], markers: [] },
  items: [],
  thinking: [],
  places: { system: [], items: [] },
  structuredOutput: false,
};

export const hasMarkers = ({ head }: Pick<Prompt, "head">): boolean => head.markers.length > 0;

/** How many model answers the history holds. */
export const turnOf = ({ items }: Pick<Prompt, "items">): number => items.at(-1)?.turn ?? 0;

/** How many items precede the newest signed thinking, or -1 if there is none. */
export const lastSigned = ({ thinking }: Prompt): number =>
  thinking.findLast(({ signature }) => signature)?.after ?? -1;
