import type { RawOutputPointer } from "../../../shared/record.ts";
import type { FilterDefinition } from "../../compression/engines/rtk/filter.ts";
import type { SentSegment } from "../../compression/segment.ts";
import type { Outcome } from "../../compression/shorten.ts";
import type { Core } from "../core.ts";

export interface Filters {
  /** The filters in force for an agent's working directory. Called for every request, so it must be cheap. */
  inForce(workingDirectory?: string): readonly FilterDefinition[];
  /** Sees a request's new results once it has left, and keeps their raw output if the settings say so. */
  observe(results: { sent: SentSegment; outcome: Outcome }[], workingDirectory?: string): Promise<RawOutputPointer[]>;
}

export function mountFilters(_core: Core): Filters {
  return { inForce: () => [], observe: async () => [] };
}
