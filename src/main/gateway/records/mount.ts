import { Readable } from "node:stream";
import { ApiError } from "../../../shared/api/errors.ts";
import { recordEndpoints as endpoints } from "../../../shared/api/records.ts";
import type { RequestRecord, SegmentView } from "../../../shared/record.ts";
import { scrub } from "../../store/scrub.ts";
import { type Core, runHooks } from "../core.ts";
import { compressionAnalytics, engineAnalytics, outputStats } from "./analytics.ts";
import { Archive } from "./archive.ts";
import { exportCsv, exportJson } from "./export.ts";
import { overviewOf } from "./overview.ts";
import { type PlaySample, playConversation } from "./sample.ts";

export type { PlaySample };

export interface Records {
  /** Logs, stores and announces a request. It never throws. */
  add(record: RequestRecord, segments: SegmentView[]): void;
}

const EXPORTS = {
  csv: { write: exportCsv, type: "text/csv" },
  json: { write: exportJson, type: "application/json" },
};

export function mountRecords(core: Core, playSample: PlaySample): Records {
  const { api, events, log } = core;
  const archive = new Archive(core.db, () => core.settings.gateway.retention);
  serveReadings(core, archive);

  let playing: ReturnType<typeof playConversation> | undefined;
  api.serve(endpoints.playSample, () => {
    if (playing) return playing;
    archive.requests.dropSamples();
    playing = playConversation(playSample).finally(() => {
      playing = undefined;
      events.changed("records");
    });
    return playing;
  });

  core.hooks.erase.push(() => archive.erase());
  api.serve(endpoints.eraseEverything, async () => {
    try {
      await runHooks(core, "erase");
      scrub(core.db, core.dataDir);
    } finally {
      events.changed("records");
    }
    return { ok: true } as const;
  });

  const sweep = () => archive.sweep(Date.now());
  core.hooks.sweep.push(sweep);
  // Whoever shortens retention expects the text to go now, not within the hour.
  events.listen((event) => {
    if (event.type !== "changed" || event.subject !== "gateway") return;
    sweep().then(
      () => events.changed("records"),
      (err) => log.warn({ err }, "Old records could not be removed"),
    );
  });

  return {
    add(record, segments) {
      const steps = [
        () => log.info(record, "request"),
        () => archive.add(record, segments),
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
  };
}

function serveReadings({ api }: Core, archive: Archive): void {
  const { requests, sums } = archive;
  api.serve(endpoints.getOverview, ({ query: { range, ...filter } }) => ({
    hasTraffic: archive.hasTraffic,
    ...overviewOf(sums, range, filter, Date.now()),
    conversations: requests.conversations(filter),
  }));
  api.serve(endpoints.listRequests, ({ query: { limit, before, ...filter } }) => requests.page(filter, limit, before));
  api.serve(endpoints.getRequest, ({ params: { id } }) => {
    const record = requests.get(id);
    if (!record) throw new ApiError(404, "No request has this id. It may have expired or been erased.");
    return { record, ...archive.viewsOf(id, Date.now()) };
  });
  api.serve(endpoints.exportRequests, ({ query: { format, ...filter } }, { reply }) => {
    const { write, type } = EXPORTS[format];
    reply
      .type(`${type}; charset=utf-8`)
      .header("content-disposition", `attachment; filename="pith-requests.${format}"`);
    return Readable.from(write(requests, filter), { objectMode: false });
  });
  api.serve(endpoints.getCompressionAnalytics, ({ query }) => compressionAnalytics(sums, query.since, Date.now()));
  api.serve(endpoints.getEngineAnalytics, ({ query }) => engineAnalytics(sums, query, Date.now()));
  api.serve(endpoints.getOutputStats, ({ query }) => outputStats(sums, query.days, Date.now()));
}
