import { Readable } from "node:stream";
import { ApiError } from "../../../shared/api/errors.ts";
import { recordEndpoints as endpoints, type Range, type RecordFilter } from "../../../shared/api/records.ts";
import { compressionAnalytics, engineAnalytics, outputStats } from "../../records/analytics.ts";
import { exportCsv, exportJson } from "../../records/export.ts";
import { overviewOf } from "../../records/overview.ts";
import { startOfRange } from "../../records/periods.ts";
import { spendOf } from "../../records/spend.ts";
import type { Services } from "../services.ts";
import type { Api } from "./api.ts";

const EXPORTS = {
  csv: { write: exportCsv, type: "text/csv" },
  json: { write: exportJson, type: "application/json" },
};

const selected = ({ range, ...filter }: RecordFilter & { range?: Range }) => ({
  ...filter,
  since: range && startOfRange(range, Date.now()),
});

export function serveRecords(
  api: Api,
  services: Pick<Services, "archive" | "combos" | "erase" | "events" | "rehearsals" | "settings">,
): void {
  const { archive, combos, events, rehearsals, settings } = services;
  const { requests, sums } = archive;
  let playing: ReturnType<typeof rehearsals.playSample> | undefined;
  api.serve(endpoints.playSample, () => {
    if (playing) return playing;
    requests.dropSamples();
    playing = rehearsals.playSample({ settings: settings.compression, combos: combos.all() }).finally(() => {
      playing = undefined;
      events.changed("records");
    });
    return playing;
  });
  api.serve(endpoints.eraseEverything, () => services.erase().then(() => ({ ok: true }) as const));
  api.serve(endpoints.getOverview, ({ query: { range, ...filter } }) => ({
    hasTraffic: archive.hasTraffic,
    ...overviewOf(sums, range, filter, Date.now()),
    conversations: requests.conversations(filter),
  }));
  api.serve(endpoints.getSpend, ({ query }) => spendOf(archive, query, Date.now()));
  api.serve(endpoints.listRequests, ({ query: { limit, before, ...filter } }) =>
    requests.page(selected(filter), limit, before),
  );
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
    return Readable.from(write(requests, selected(filter)), { objectMode: false });
  });
  api.serve(endpoints.getCompressionAnalytics, ({ query }) => compressionAnalytics(sums, query.since, Date.now()));
  api.serve(endpoints.getEngineAnalytics, ({ query }) => engineAnalytics(sums, query, Date.now()));
  api.serve(endpoints.getOutputStats, ({ query }) => outputStats(sums, query.days, Date.now()));
}
