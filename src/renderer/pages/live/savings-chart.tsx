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
import type { Measure, Overview } from "./view.ts";

const HOUR_MS = 3_600_000;

export function SavingsChart({ series, measure }: { series: Overview["series"]; measure: Measure }) {
  if (!series.some((point) => point[measure]))
    return <p className="chart chart-empty muted">No saving to draw in this period.</p>;
  const [first, second] = series;
  const hourly = !first || !second || second.start - first.start <= 2 * HOUR_MS;
  const formatStart = hourly ? formatMinute : formatDay;
  const data = series.map((point) => ({
    ...point,
    fill: (point[measure] ?? 0) < 0 ? "var(--muted)" : "var(--accent)",
  }));
  return (
    <div className="chart">
      <ResponsiveContainer initialDimension={{ width: 300, height: 150 }}>
        <BarChart
          data={data}
          aria-label={`Savings by the ${hourly ? "hour" : "day"}`}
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
          <YAxis
            tickFormatter={measure === "savedUsd" ? formatUsdTick : formatTokensTick}
            tickCount={4}
            width="auto"
            {...AXIS}
          />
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
                      {formatUsd(point.savedUsd)} · {formatTokens(point.tokensSaved)} tokens
                    </p>
                  </div>
                )
              );
            }}
          />
          <Bar dataKey={measure} radius={[3, 3, 0, 0]} maxBarSize={44} isAnimationActive={false} />
        </BarChart>
      </ResponsiveContainer>
    </div>
  );
}
