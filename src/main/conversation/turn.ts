import type { RequestRecord } from "../../shared/record.ts";
import type { Price } from "../accounting/prices.ts";
import type { Plan } from "../compression/plan.ts";
import type { SentSegment } from "../compression/segment.ts";
import type { Outcome, ShortenJob, Skip } from "../compression/shorten.ts";
import type { Catalog } from "../compression/step.ts";
import type { Prompt } from "../dialects/dialect.ts";
import type { Replay } from "./ledger.ts";
import type { Notes } from "./sent.ts";

/** One model call on its way through the pipeline. */
export interface Turn {
  prompt: Prompt;
  replay: Replay;
  plan: Plan;
  catalog: Catalog;
  model: string;
  price?: Price;
  /** A title, a routing question or the client's own compaction: it gets no styles and no checkpoint. */
  sideCall: boolean;
  /** The name under which the agent can call the recall tool, if it can. */
  recallTool?: string;
  now: number;
}

/** What goes to the provider. Indexes count all of the prompt's segments. */
export interface Prepared {
  sent: SentSegment[];
  notes: Notes;
  /** What became of each segment that was worked on in this request. */
  outcomes: Outcome[];
  skips: Skip[];
  /** Why history was rewritten, if it was. */
  checkpoint?: string;
  ultraTier?: RequestRecord["ultraTier"];
}

/** The slow parts, which a host may run on workers. */
export interface Runners {
  shorten(job: ShortenJob): Promise<Outcome[]>;
}
