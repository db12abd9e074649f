import type { RequestRecord } from "../../shared/record.ts";
import type { Settings } from "../../shared/settings/compression.ts";
import type { Worked } from "../accounting/breakdown.ts";
import type { Measurer } from "../accounting/measure.ts";
import type { Price } from "../accounting/prices.ts";
import type { Job } from "../compression/run-job.ts";
import type { Outcome, Skip } from "../compression/shorten.ts";
import type { Catalog } from "../compression/step.ts";
import type { Past } from "../ledger/ledger.ts";
import type { Notes } from "../ledger/sent.ts";
import type { Plan } from "../plan/plan.ts";
import type { SentItem } from "../prompt/item.ts";
import type { Prompt } from "../prompt/prompt.ts";

/** One model call: all that is known of it before anything is shortened. */
export interface Turn {
  prompt: Prompt;
  past: Past;
  plan: Plan;
  catalog: Catalog;
  model: string;
  price?: Price;
  /** A title, a routing question or the client's own compaction: it gets no styles and no checkpoint. */
  sideCall?: boolean;
  /** The name under which the agent can call the recall tool, if it can. */
  recallTool?: string;
  /** After how long this model's cache has been seen to be gone, where that is sooner than documented. */
  seenLifeMs?: number;
  now: number;
}

/** What goes to the provider for a turn. */
export interface Draft {
  system: SentItem[];
  items: SentItem[];
  notes: Notes;
  worked: Worked;
  skips: Skip[];
  /** The first item that goes otherwise than it last did, or than it came; -1 stands for the head. */
  changedAt?: number;
  /** What the agent has just had to fetch again, or got wrong, for want of text that was left out. */
  misses: NonNullable<RequestRecord["misses"]>;
  /** Why history was rewritten, if it was. */
  checkpoint?: string;
  /** The harder plan that the context budget called for. */
  escalated?: Plan;
  ultraTier?: RequestRecord["ultraTier"];
}

/** The slow parts, which a host may run on workers. */
export interface Runners {
  measurer: Measurer;
  shorten(job: Job): Promise<Outcome[]>;
  /** Prunes each text with the classifier model. Rejects, with the cause, if there is none or it takes too long. */
  pruneProse?(texts: string[], config: Settings["ultra"]): Promise<string[]>;
}

export const withSkip = (draft: Draft, step: string, reason: string): Draft => ({
  ...draft,
  skips: [...draft.skips, { step, reason }],
});
