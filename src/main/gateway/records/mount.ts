import type { RequestRecord, SegmentView } from "../../../shared/record.ts";
import type { Core } from "../core.ts";

export interface Records {
  /** Logs, stores and announces a request. It never throws. */
  add(record: RequestRecord, segments: SegmentView[]): void;
}

/** Runs an Anthropic request body through the real pipeline with no provider, and adds its record as a sample. */
export type PlaySample = (body: object, conversation: string) => Promise<RequestRecord>;

export function mountRecords(_core: Core, _playSample: PlaySample): Records {
  return { add() {} };
}
