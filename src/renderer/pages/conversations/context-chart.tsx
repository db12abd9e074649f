import { Area, AreaChart, CartesianGrid, ReferenceDot, ResponsiveContainer, Tooltip, XAxis, YAxis } from "recharts";
import type { Checkpoint, ConversationCall } from "../../../shared/api/conversations.ts";
import { CONTEXT_PARTS, type ContextPart } from "../../../shared/record.ts";
import { AXIS } from "../../components/chart-axis.ts";
import { formatTokens, formatTokensTick, formatUsd } from "../../lib/format.ts";
import { paybackOf } from "./checkpoint-table.tsx";

const PARTS = Object.keys(CONTEXT_PARTS) as ContextPart[];

export function ContextChart({ calls, checkpoints }: { calls: ConversationCall[]; checkpoints: Checkpoint[] }) {
  const callOf = (id: unknown) => calls.find((call) => call.id === id);
  const parts = PARTS.filter((part) => calls.some(({ context }) => context?.[part]));
  const series = { isAnimationActive: false, dot: calls.length === 1 && { strokeDasharray: "none" }, strokeWidth: 2 };
  return (
    <figure className="context-chart">
      <div className="chart">
        <ResponsiveContainer initialDimension={{ width: 500, height: 220 }}>
          <AreaChart data={calls} aria-label="Context size by turn" margin={{ top: 12, right: 12, bottom: 0, left: 0 }}>
            <CartesianGrid vertical={false} stroke="var(--line)" />
            {/* By call, since a retry or a rewind repeats a turn. */}
            <XAxis
              dataKey="id"
              tickFormatter={(id) => `${(callOf(id)?.turn ?? 0) + 1}`}
              minTickGap={36}
              height={22}
              {...AXIS}
            />
            <YAxis tickFormatter={formatTokensTick} width={48} {...AXIS} />
            <Tooltip
              isAnimationActive={false}
              cursor={{ stroke: "var(--line-strong)" }}
              content={({ label }) => (
                <CallTip call={callOf(label)} checkpoint={checkpoints.find(({ requestId }) => requestId === label)} />
              )}
            />
            {parts.map((part) => (
              <Area
                key={part}
                dataKey={(call: ConversationCall) => call.context?.[part] ?? 0}
                stackId="parts"
                stroke="none"
                fill={`var(--part-${part})`}
                fillOpacity={0.85}
                activeDot={false}
                isAnimationActive={false}
              />
            ))}
            <Area dataKey="originalTokens" stroke="var(--muted)" strokeDasharray="4 4" fill="none" {...series} />
            <Area dataKey="compressedTokens" stroke="var(--accent)" fill="none" {...series} />
            {checkpoints.map(({ requestId }, at) => (
              <ReferenceDot
                key={requestId}
                x={requestId}
                y={callOf(requestId)?.compressedTokens}
                r={8}
                fill="var(--ink)"
                stroke="var(--surface)"
                label={{ value: at + 1, fill: "var(--surface)", fontSize: 10, fontWeight: 600 }}
              />
            ))}
          </AreaChart>
        </ResponsiveContainer>
      </div>
      <figcaption className="row hint">
        {parts.map((part) => (
          <span key={part} data-part={part}>
            {CONTEXT_PARTS[part]}
          </span>
        ))}
        <span data-key="without">Without Pith</span>
        <span data-key="with">With Pith</span>
        {checkpoints.length > 0 && <span data-key="checkpoint">Checkpoint</span>}
      </figcaption>
    </figure>
  );
}

function CallTip({ call, checkpoint }: { call?: ConversationCall; checkpoint?: Checkpoint }) {
  if (!call) return null;
  return (
    <div className="chart-tip">
      <p className="muted">Turn {call.turn + 1}</p>
      <p className="strong">
        {formatTokens(call.compressedTokens)} tokens, {formatTokens(call.originalTokens)} without Pith
      </p>
      {PARTS.filter((part) => call.context?.[part])
        .toReversed()
        .map((part) => (
          <p key={part} data-part={part}>
            {CONTEXT_PARTS[part]}: {formatTokens(call.context?.[part])}
          </p>
        ))}
      {checkpoint && (
        <p>
          Checkpoint: {formatUsd(checkpoint.costUsd)} · {paybackOf(checkpoint).text}
        </p>
      )}
    </div>
  );
}
