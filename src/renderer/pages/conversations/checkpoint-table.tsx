import { upperFirst } from "es-toolkit";
import type { Checkpoint } from "../../../shared/api/conversations.ts";
import { Badge, type Column, Table, type Tone } from "../../components/index.ts";
import { formatTokens, formatUsd, plural } from "../../lib/format.ts";
import { liveRoute } from "../live/view.ts";

const TIER_NOTES = { slm: "pruned by the model", "heuristic-fallback": "the model could not run", heuristic: "" };

export function paybackOf({ paybackCalls, callsSince, recoveredUsd }: Checkpoint): { text: string; tone: Tone } {
  if (recoveredUsd === null) return { text: "No price", tone: "neutral" };
  if (paybackCalls === null) return { text: "Not paid back", tone: "warn" };
  if (paybackCalls === 0) return { text: "Free", tone: "good" };
  return paybackCalls <= callsSince
    ? { text: `Paid in ${plural(paybackCalls, "call")}`, tone: "good" }
    : { text: `${plural(paybackCalls - callsSince, "call")} to go`, tone: "warn" };
}

export function CheckpointTable({ conversation, checkpoints }: { conversation: string; checkpoints: Checkpoint[] }) {
  const columns: Column<Checkpoint>[] = [
    {
      header: "Checkpoint",
      cell: (checkpoint) => {
        const { requestId, turn, reason, ultraTier } = checkpoint;
        return (
          <div className="checkpoint">
            <span className="checkpoint-number">{checkpoints.indexOf(checkpoint) + 1}</span>
            <div>
              <a href={`#${liveRoute({ conversation }, requestId)}`}>Turn {turn + 1}</a>
              <p className="hint">
                {[upperFirst(reason), ultraTier && TIER_NOTES[ultraTier]].filter(Boolean).join("; ")}
              </p>
            </div>
          </div>
        );
      },
    },
    { header: "Tokens cut", numeric: true, cell: ({ tokensRemoved }) => formatTokens(tokensRemoved) },
    { header: "Cost", numeric: true, cell: ({ costUsd }) => formatUsd(costUsd) },
    { header: "Recovered", numeric: true, cell: ({ recoveredUsd }) => formatUsd(recoveredUsd) },
    {
      header: "Payback",
      numeric: true,
      cell: (checkpoint) => {
        const { text, tone } = paybackOf(checkpoint);
        return <Badge tone={tone}>{text}</Badge>;
      },
    },
  ];
  return (
    <Table
      label="Checkpoints"
      columns={columns}
      rows={checkpoints}
      rowKey={({ requestId }) => requestId}
      empty={<p className="hint">No checkpoint so far: Pith has aged nothing in this conversation.</p>}
    />
  );
}
