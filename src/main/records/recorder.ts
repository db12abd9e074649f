import type { RequestRecord, SegmentView } from "../../shared/record.ts";
import type { Environment } from "../environment.ts";
import type { Archive } from "./archive.ts";

export interface Recorder {
  /** Logs, stores and announces a request. It never throws. */
  add(record: RequestRecord, views: SegmentView[]): void;
}

export const recorderFor = (archive: Archive, { log, events }: Pick<Environment, "log" | "events">): Recorder => ({
  add(record, views) {
    const steps = [
      () => log.info(record, "request"),
      () => archive.add(record, views),
      () => events.emit({ type: "request", record }),
    ];
    for (const step of steps) {
      try {
        step();
      } catch (err) {
        log.warn({ err, request: record.id }, "A request was not fully recorded");
      }
    }
  },
});
