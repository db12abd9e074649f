import "./request.css";
import type { RequestRecord } from "../../../../shared/record.ts";
import { Card, Dialog, Loaded, Stat } from "../../../components/index.ts";
import { formatCount, formatMs, formatPercent, formatTime, formatUsd } from "../../../lib/format.ts";
import { agentName } from "../../../lib/names.ts";
import { useQuery } from "../../../lib/use-query.ts";
import { RecordBadges } from "../record-badges.tsx";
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

function Summary({ record }: { record: RequestRecord }) {
  const { timestamp, agent, project, turn, provider, subscription, priceSource, pricedAs, watchOnly } = record;
  const priceNotes = [
    subscription && "API-equivalent",
    priceSource === "estimated" && `estimated, priced as ${pricedAs}`,
    priceSource === "override" && "at your own price",
    record.savedUsd === null && (record.usage ? "this model has no known price" : "no usage was reported"),
  ];
  return (
    <>
      <p className="row muted">
        {[formatTime(timestamp), agentName(agent), project, `turn ${turn + 1}`, provider].filter(Boolean).join(" · ")}
        <RecordBadges record={record} />
      </p>
      <Card>
        <div className="stats">
          <Stat
            label={watchOnly ? "Would have saved, net" : "Saved, net"}
            value={formatUsd(record.savedUsd)}
            hint={priceNotes.filter(Boolean).join("; ")}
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
