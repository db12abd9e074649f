import "./request.css";
import { type RequestRecord, wasBilled } from "../../../../shared/record.ts";
import { Badge, Card, Dialog, Loaded, Stat } from "../../../components/index.ts";
import { formatCount, formatMs, formatPercent, formatTime, formatUsd, percentOf } from "../../../lib/format.ts";
import { agentName } from "../../../lib/names.ts";
import { useQuery } from "../../../lib/use-query.ts";
import { kindOf, RecordBadges } from "../record-badges.tsx";
import { Facts } from "./facts.tsx";
import { Segments } from "./segments.tsx";

interface SheetProps {
  id: string;
  /** The record as the list has it: the figures need no token, only the text does. */
  listed?: RequestRecord;
  onClose(): void;
}

export function RequestSheet({ id, listed, onClose }: SheetProps) {
  const query = useQuery("getRequest", { params: { id } });
  const record = query.data?.record ?? listed;
  return (
    <Dialog size="sheet" title={record ? `Request to ${record.model}` : "Request"} onClose={onClose}>
      {record && <Summary record={record} />}
      {record && <Facts record={record} />}
      <Loaded query={query}>{(detail) => <Segments {...detail} />}</Loaded>
    </Dialog>
  );
}

function whyNoMoney({ status, failure }: RequestRecord): string {
  if (failure) return `not billed: it failed with ${failure}`;
  return status ? "not billed: it was refused" : "it was cancelled before any reply";
}

function notesOnSpend(record: RequestRecord): string {
  const { spentUsd, subscription, priceSource, pricedAs, usageEstimated } = record;
  if (!wasBilled(record)) return whyNoMoney(record);
  if (!priceSource) return "this model has no known price";
  if (spentUsd === null) return "from before Pith recorded spend";
  const notes = [
    subscription && "API-equivalent",
    priceSource === "estimated" && `estimated, priced as ${pricedAs}`,
    priceSource === "override" && "at your own price",
    usageEstimated && "from estimated usage",
  ];
  return notes.filter(Boolean).join("; ");
}

function Summary({ record }: { record: RequestRecord }) {
  const { timestamp, agent, project, turn, provider, watchOnly, spentUsd, savedUsd } = record;
  const share = spentUsd && savedUsd ? percentOf(savedUsd, watchOnly ? spentUsd : spentUsd + savedUsd) : null;
  return (
    <>
      <p className="row muted">
        {[formatTime(timestamp), agentName(agent), project, `turn ${turn + 1}`, provider].filter(Boolean).join(" · ")}
        {kindOf(record) && <Badge>{kindOf(record)}</Badge>}
        <RecordBadges record={record} />
      </p>
      <Card>
        <div className="stats">
          <Stat label="Spent" value={formatUsd(spentUsd)} hint={notesOnSpend(record)} />
          <Stat
            label={watchOnly ? "Would have saved, net" : "Saved, net"}
            value={formatUsd(savedUsd)}
            hint={share !== null && share > 0 && `${formatPercent(share)} of the bill`}
          />
          <Stat label="Tokens before" value={formatCount(record.originalTokens)} hint="Pith's estimate" />
          <Stat
            label={watchOnly ? "Tokens after, if applied" : "Tokens after"}
            value={formatCount(record.compressedTokens)}
            hint="Pith's estimate"
          />
          <Stat label="Shorter by" value={formatPercent(record.savingsPercent)} />
          <Stat label="Added delay" value={formatMs(record.durationMs)} />
        </div>
      </Card>
    </>
  );
}
