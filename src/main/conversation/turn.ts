import type { RequestRecord } from "../../shared/record.ts";
import type { Settings } from "../../shared/settings/compression.ts";
import type { Measurer } from "../accounting/measure.ts";
import type { Price } from "../accounting/prices.ts";
import type { Plan } from "../compression/plan.ts";
import type { Job } from "../compression/run-job.ts";
import type { SentSegment } from "../compression/segment.ts";
import type { Outcome, Skip } from "../compression/shorten.ts";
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
