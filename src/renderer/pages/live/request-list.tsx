import "./request-list.css";
import { useVirtualizer } from "@tanstack/react-virtual";
import { SearchX } from "lucide-react";
import { type KeyboardEvent, useEffect, useLayoutEffect, useRef } from "react";
import { type RequestRecord, wasAnswered } from "../../../shared/record.ts";
import { EmptyState, ErrorState, Loading, Meter } from "../../components/index.ts";
import { folderName, formatPercent, formatTime, formatTokens, formatUsd } from "../../lib/format.ts";
import { agentName } from "../../lib/names.ts";
import { kindOf, RecordBadges } from "./record-badges.tsx";
import type { Feed } from "./use-requests.ts";
import { liveRoute, type View } from "./view.ts";

const ROW_HEIGHT = 48;
const LOAD_AHEAD_ROWS = 60;

interface ListProps {
  feed: Feed;
  view: View;
}

export function RequestList({ feed, view }: ListProps) {
  const { requests, error, reload } = feed;
  if (error && !requests?.length) return <ErrorState error={error} onRetry={reload} />;
  if (!requests) return <Loading />;
  if (requests.length) return <Rows requests={requests} feed={feed} view={view} />;
  return view.project || view.agent || view.conversation ? (
    <EmptyState
      icon={SearchX}
      title="No request matches"
      action={<a href={`#${liveRoute({ range: view.range })}`}>Clear the filter</a>}
    />
  ) : (
    <EmptyState title="No requests in this period">The next one appears here as it happens.</EmptyState>
  );
}

function Rows({ requests, feed, view }: ListProps & { requests: RequestRecord[] }) {
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: requests.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 8,
  });
  const { startIndex = 0, endIndex = 0 } = list.range ?? {};

  useEffect(() => {
    if (endIndex > requests.length - LOAD_AHEAD_ROWS) feed.loadOlder();
  }, [endIndex, requests, feed]);

  // At the top the list follows new requests; further down, the rows being read hold still.
  const newest = useRef(requests[0]?.id);
  useLayoutEffect(() => {
    const arrived = requests.findIndex(({ id }) => id === newest.current);
    newest.current = requests[0]?.id;
    if (arrived > 0 && scroller.current?.scrollTop) scroller.current.scrollTop += arrived * ROW_HEIGHT;
  }, [requests]);

  return (
    <div className="request-scroller" ref={scroller}>
      <div className="request-row request-head" aria-hidden>
        <span>Time</span>
        <span>Model</span>
        <span className="numeric request-tokens">Tokens</span>
        <span className="numeric">Shorter</span>
        <span className="numeric">Spent</span>
        <span className="numeric">Saved</span>
      </div>
      <ol aria-label="Requests" style={{ height: list.getTotalSize() }} onKeyDown={moveFocus}>
        {list.getVirtualItems().map(({ index, start }) => {
          const record = requests[index] as RequestRecord;
          return (
            <li key={record.id} style={{ top: start, height: ROW_HEIGHT }}>
              <a
                className="request-row"
                href={`#${liveRoute(view, record.id)}`}
                tabIndex={index === startIndex ? 0 : -1}
              >
                <Cells record={record} />
              </a>
            </li>
          );
        })}
      </ol>
    </div>
  );
}

/** The list is one tab stop, or the keyboard would have to pass every stored request. */
function moveFocus(event: KeyboardEvent) {
  if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
  event.preventDefault();
  const row = (event.target as Element).closest("li");
  (event.key === "ArrowDown" ? row?.nextElementSibling : row?.previousElementSibling)?.querySelector("a")?.focus();
}

function Cells({ record }: { record: RequestRecord }) {
  const { timestamp, model, agent, project, turn, originalTokens, compressedTokens, spentUsd, savedUsd } = record;
  const shorter = wasAnswered(record) ? record.savingsPercent : null;
  const isEstimate = spentUsd !== null && (record.priceSource === "estimated" || record.usageEstimated);
  return (
    <>
      <span className="request-time">{formatTime(timestamp)}</span>
      <span>
        <span className="request-model">
          <span className="strong truncate">{model}</span>
          <RecordBadges record={record} />
        </span>
        <span className="request-origin truncate">
          {[agentName(agent), kindOf(record), project && folderName(project), `turn ${turn + 1}`]
            .filter(Boolean)
            .join(" · ")}
        </span>
      </span>
      <span className="numeric request-tokens">
        <span className="muted">{formatTokens(originalTokens)} →</span> {formatTokens(compressedTokens)}
      </span>
      <span className="numeric">
        {formatPercent(shorter)}
        <Meter share={(shorter ?? 0) / 100} />
      </span>
      <span className="numeric strong">
        {isEstimate && <span title="An estimate">≈ </span>}
        {formatUsd(spentUsd)}
      </span>
      <span className={`numeric strong ${savedUsd && !record.watchOnly ? (savedUsd < 0 ? "bad" : "good") : "muted"}`}>
        {formatUsd(savedUsd)}
      </span>
    </>
  );
}
