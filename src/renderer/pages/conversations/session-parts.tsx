import { partition, sortBy, sumBy } from "es-toolkit";
import { useState } from "react";
import type { SessionPart } from "../../../shared/api/sessions.ts";
import { CALL_KINDS } from "../../../shared/record.ts";
import { Button, type Column, Table } from "../../components/index.ts";
import { formatCount, formatTime, formatUsd, plural } from "../../lib/format.ts";
import { useQuery } from "../../lib/use-query.ts";
import { sessionRoute, spentOf } from "./session-list.tsx";

/** An agent may make a side call for every command. */
const MAX_SIDE_CALLS = 3;

/** Each conversation, and after it what branched from it or ended while it ran. */
function nested(parts: SessionPart[]): SessionPart[] {
  const mains = parts.filter(({ kind }) => kind === "main");
  const ownerOf = ({ conversation, lastAt }: SessionPart) =>
    mains.find((main) => main.conversation === conversation) ?? mains.find((main) => main.lastAt >= lastAt);
  const rankOf = (part: SessionPart) => (ownerOf(part) ?? mains.at(-1))?.lastAt ?? 0;
  return sortBy(parts, [rankOf, ({ kind }) => Number(kind !== "main")]);
}

export function SessionParts({ session, shown }: { session: string; shown: string }) {
  const parts = useQuery("getSessionParts", { params: { id: session } }, { on: ["records"] }).data?.parts ?? [];
  const [showsAll, setShowsAll] = useState(false);
  const [side, others] = partition(parts, ({ kind }) => kind === "side");
  const folds = !showsAll && side.length > MAX_SIDE_CALLS;
  if (parts.length < 2) return null;
  const columns: Column<SessionPart>[] = [
    {
      header: "Part",
      cell: ({ kind, conversation, model }) => (
        <div className="session-part" data-kind={kind}>
          {conversation ? (
            <a href={`#${sessionRoute(session, conversation)}`} aria-current={conversation === shown || undefined}>
              {CALL_KINDS[kind]}
            </a>
          ) : (
            CALL_KINDS[kind]
          )}
          <span className="hint truncate">{model}</span>
        </div>
      ),
    },
    { header: "Last call", numeric: true, cell: ({ lastAt }) => formatTime(lastAt) },
    { header: "Calls", numeric: true, cell: ({ requests }) => formatCount(requests) },
    { header: "Spent", numeric: true, cell: spentOf },
    { header: "Saved", numeric: true, cell: ({ savedUsd }) => formatUsd(savedUsd) },
  ];
  return (
    <>
      <Table
        label="Parts of the session"
        columns={columns}
        rows={nested(folds ? others : parts)}
        rowKey={({ kind, conversation }) => kind + conversation}
      />
      {folds && (
        <div>
          <Button size="small" onClick={() => setShowsAll(true)}>
            Show {plural(side.length, "side call")}, {formatUsd(sumBy(side, ({ spentUsd }) => spentUsd ?? 0))} in all
          </Button>
        </div>
      )}
    </>
  );
}
