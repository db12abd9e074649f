import { Bar, BarChart, CartesianGrid, ResponsiveContainer, Tooltip, XAxis, YAxis } from "recharts";
import { AXIS } from "../../components/chart-axis.ts";
import {
  formatDay,
  formatMinute,
  formatTokens,
  formatTokensTick,
  formatUsd,
  formatUsdTick,
  plural,
} from "../../lib/format.ts";
import type { Overview } from "./view.ts";

/** Of the tallest bar: about a pixel. */
const LEAST_VISIBLE = 0.01;

interface ChartProps {
  series: Overview["series"];
  hourly: boolean;
  inTokens: boolean;
}

/** What was saved stands on what was spent, so a whole bar is the bill without Pith. A loss hangs below. */
export function SpendChart({ series, hourly, inTokens }: ChartProps) {
  const [spent, saved] = inTokens ? (["billedTokens", "tokensSaved"] as const) : (["spentUsd", "savedUsd"] as const);
  if (!series.some((point) => point[spent] || point[saved]))
    return <p className="chart chart-empty muted">Nothing was billed in this period.</p>;
  const formatStart = hourly ? formatMinute : formatDay;
  // A loss too small to see would still take a whole step of the axis.
  const tallest = Math.max(...series.map((point) => point[spent] ?? 0));
  const savedIn = ({ [saved]: value }: Overview["series"][number]) =>
    Math.abs(value ?? 0) < tallest * LEAST_VISIBLE ? 0 : value;
  const bar = { stackId: "bill", maxBarSize: 44, isAnimationActive: false };
  return (
    <div className="chart">
      <ResponsiveContainer initialDimension={{ width: 300, height: 150 }}>
        <BarChart
          data={series}
          stackOffset="sign"
          aria-label={`Spent and saved by the ${hourly ? "hour" : "day"}`}
          margin={{ top: 8, right: 12, bottom: 0, left: 0 }}
          barCategoryGap="16%"
        >
          <CartesianGrid vertical={false} stroke="var(--line)" />
          <XAxis
            dataKey="start"
            tickFormatter={formatStart}
            interval="equidistantPreserveStart"
            minTickGap={36}
            height={22}
            {...AXIS}
          />
          <YAxis tickFormatter={inTokens ? formatTokensTick : formatUsdTick} tickCount={4} width="auto" {...AXIS} />
          <Tooltip
            cursor={{ fill: "var(--sunken)" }}
            isAnimationActive={false}
            content={({ label }) => {
              const point = series.find(({ start }) => start === label);
              return (
                point && (
                  <div className="chart-tip">
                    <p className="muted">
                      {formatStart(point.start)} · {plural(point.requests, "request")}
                    </p>
                    <p className="strong">
                      {formatUsd(point.spentUsd)} spent · {formatTokens(point.billedTokens)} tokens
                    </p>
                    <p className="strong">
                      {formatUsd(point.savedUsd)} saved · {formatTokens(point.tokensSaved)} tokens
                    </p>
                  </div>
                )
              );
            }}
          />
          <Bar dataKey={spent} fill="var(--muted)" {...bar} />
          <Bar dataKey={savedIn} fill="var(--accent)" {...bar} />
        </BarChart>
      </ResponsiveContainer>
    </div>
  );
}
