import { uniqBy } from "es-toolkit";
import { useEffect, useState } from "react";
import type { RecordFilter } from "../../../shared/api/records.ts";
import type { RequestRecord } from "../../../shared/record.ts";
import { call, onEvent, onStale } from "../../lib/gateway.ts";
import type { View } from "./view.ts";

const PAGE_SIZE = 200;
/** A window left open for weeks starts over from the newest page once this many have arrived. */
const MAX_ARRIVALS = 5000;

export interface Feed {
  /** Newest first; undefined until the first page is there. */
  requests?: RequestRecord[];
  error?: unknown;
  loadOlder(): void;
  reload(): void;
}

/** What has been gathered since the last reload. `next` is null at the end, and while a page is on its way. */
interface Run {
  next: number | null;
  arrivals: RequestRecord[];
  stored?: RequestRecord[];
}

/** The stored requests, a page at a time, with new ones added as they happen. */
export function useRequests({ project, agent, conversation, range }: View): Feed {
  const [feed, setFeed] = useState<Feed>({ loadOlder() {}, reload() {} });
  const today = new Date().toDateString();

  // biome-ignore lint/correctness/useExhaustiveDependencies: every period moves on at midnight
  useEffect(() => {
    const filter = { project, agent, conversation };
    let run: Run = { next: null, arrivals: [] };
    let stopped = false;

    function show() {
      if (!run.stored) return;
      const requests = uniqBy(run.arrivals.concat(run.stored), ({ id }) => id);
      setFeed({ requests, loadOlder, reload });
    }
    async function load(before?: number) {
      const mine = run;
      try {
        const page = await call("listRequests", { query: { ...filter, range, before, limit: PAGE_SIZE } });
        Object.assign(mine, { next: page.next, stored: (mine.stored ?? []).concat(page.requests) });
        if (mine === run && !stopped) show();
      } catch (error) {
        if (mine === run && !stopped) setFeed((last) => ({ ...last, error, reload }));
      }
    }
    function reload() {
      run = { next: null, arrivals: [] };
      load();
    }
    function loadOlder() {
      const before = run.next;
      run.next = null;
      if (before !== null) load(before);
    }

    const stopListening = onEvent((event) => {
      if (event.type === "changed") return event.subject === "records" && reload();
      if (!matches(event.record, filter)) return;
      if (run.arrivals.unshift(event.record) > MAX_ARRIVALS) reload();
      else show();
    });
    const stopReloading = onStale([], reload);
    reload();
    return () => {
      stopped = true;
      stopListening();
      stopReloading();
    };
  }, [project, agent, conversation, range, today]);

  return feed;
}

const matches = (record: RequestRecord, filter: RecordFilter) =>
  Object.entries(filter).every(([key, value]) => value === undefined || record[key as keyof RecordFilter] === value);
