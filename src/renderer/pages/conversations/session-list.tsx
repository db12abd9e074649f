import type { SessionOrder, SessionSummary } from "../../../shared/api/sessions.ts";
import { Button, Card, Segmented } from "../../components/index.ts";
import { folderName, formatSpent, formatTime, plural } from "../../lib/format.ts";
import { agentName } from "../../lib/names.ts";

export const PAGE = 30;

const ORDERS: { value: SessionOrder; label: string }[] = [
  { value: "latest", label: "Latest" },
  { value: "costliest", label: "Costliest" },
];

export interface Listing {
  order: SessionOrder;
  offset: number;
}

interface SessionListProps {
  sessions: SessionSummary[];
  more: boolean;
  shown: string;
  listing: Listing;
  onListing(listing: Listing): void;
}

export const titleOf = ({ agent, project }: SessionSummary): string =>
  project ? folderName(project) : agentName(agent);

export const sessionRoute = (session: string, conversation?: string): string =>
  `/conversations/${session}${conversation ? `?conversation=${conversation}` : ""}`;

export function spentOf({ spentUsd, unknownSpendRequests }: Pick<SessionSummary, "spentUsd" | "unknownSpendRequests">) {
  return formatSpent(spentUsd, unknownSpendRequests > 0);
}

export function SessionList({ sessions, more, shown, listing: { order, offset }, onListing }: SessionListProps) {
  const picker = (
    <Segmented
      label="Order"
      value={order}
      options={ORDERS}
      onChange={(picked) => onListing({ order: picked, offset: 0 })}
    />
  );
  return (
    <Card flush title="Sessions" actions={picker} className="session-list">
      <ul aria-label="Sessions">
        {sessions.map((session) => (
          <li key={session.id}>
            <a href={`#${sessionRoute(session.id)}`} aria-current={session.id === shown || undefined}>
              <span className="strong truncate">{titleOf(session)}</span>
              <span className="numeric strong">{spentOf(session)}</span>
              <span className="hint truncate">
                {agentName(session.agent)} · {plural(session.requests, "call")}
              </span>
              <span className="hint numeric">{formatTime(session.lastAt)}</span>
            </a>
          </li>
        ))}
      </ul>
      {(more || offset > 0) && (
        <div className="row session-pages">
          <Button size="small" disabled={!offset} onClick={() => onListing({ order, offset: offset - PAGE })}>
            Previous
          </Button>
          <Button size="small" disabled={!more} onClick={() => onListing({ order, offset: offset + PAGE })}>
            Next
          </Button>
        </div>
      )}
    </Card>
  );
}
