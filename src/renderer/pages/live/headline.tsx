import "./headline.css";
import type { Totals } from "../../../shared/api/records.ts";
import { Stat } from "../../components/index.ts";
import {
  formatCount,
  formatMs,
  formatPercent,
  formatTokens,
  formatUsd,
  percentOf,
  percentOfBill,
  plural,
} from "../../lib/format.ts";
import { SavingsChart } from "./savings-chart.tsx";
import { isSubscription, type Measure, measureOf, type Overview, RANGES, type Range } from "./view.ts";

interface HeadlineProps {
  overview: Overview;
  range: Range;
  onRange(range: Range): void;
}

/** Nothing was really saved then, so what could have been takes the lead. */
const isAllWatched = ({ requests, watchOnly }: Totals) => requests > 0 && watchOnly.requests === requests;

export function Headline({ overview, range, onRange }: HeadlineProps) {
  const totals = overview.totals[range];
  const measure = measureOf(totals.requests ? totals : overview.totals["30d"]);
  const caveats = caveatsOf(totals);
  return (
    <section className="headline" aria-label="Savings">
      <div className="headline-ranges" role="radiogroup" aria-label="Period">
        {(Object.keys(RANGES) as Range[]).map((each) => (
          <label key={each}>
            <input
              type="radio"
              name="range"
              className="covering"
              checked={each === range}
              onChange={() => onRange(each)}
            />
            <RangeFigures label={RANGES[each]} totals={overview.totals[each]} measure={measure} />
          </label>
        ))}
      </div>
      <div className="headline-body">
        <SavingsChart series={overview.series} measure={measure} />
        <div className="headline-stats">
          <Stat
            label="Prompts shorter by"
            value={formatPercent(percentOf(totals.tokensSaved, totals.originalTokens))}
          />
          <Stat
            label="Cache hit rate"
            value={formatPercent(totals.cacheHitRate === null ? null : totals.cacheHitRate * 100)}
          />
          <Stat label="Added delay" value={formatMs(totals.avgDurationMs)} />
          <Stat label="Requests" value={formatCount(totals.requests)} />
        </div>
      </div>
      {totals.watchOnly.requests > 0 && <WouldHaveSaved totals={totals} />}
      {caveats.length > 0 && <p className="hint">{caveats.join(" ")}</p>}
    </section>
  );
}

function RangeFigures({ label, totals, measure }: { label: string; totals: Totals; measure: Measure }) {
  const watched = isAllWatched(totals);
  const { tokensSaved, savedUsd } = watched ? totals.watchOnly : totals;
  const tokens = formatTokens(tokensSaved);
  const money = formatUsd(totals.requests ? savedUsd : 0);
  const ofBill = watched ? null : percentOfBill(totals);
  const [figure, unit, other] =
    measure === "savedUsd"
      ? [
          money,
          watched ? "would have saved" : "saved, net",
          `${tokens} tokens${ofBill ? ` · ${formatPercent(ofBill)} of the input bill` : ""}`,
        ]
      : [tokens, watched ? "tokens it would save" : "tokens saved", savedUsd === null ? "no known price" : money];
  return (
    <>
      <span className="headline-period">
        {label} <span className="muted">· {unit}</span>
      </span>
      <span className="headline-figure">{figure}</span>
      <span className="muted">
        {other}
        {measure === "tokensSaved" && savedUsd !== null && isSubscription(totals) && " API-equivalent"}
      </span>
    </>
  );
}

function WouldHaveSaved({ totals }: { totals: Totals }) {
  const { requests, originalTokens, tokensSaved, savedUsd } = totals.watchOnly;
  return (
    <p className="headline-watched">
      <strong>
        Watch only: {plural(requests, "request")} would have saved {savedUsd !== null && `${formatUsd(savedUsd)} and `}
        {formatTokens(tokensSaved)} tokens ({formatPercent(percentOf(tokensSaved, originalTokens))}).
      </strong>{" "}
      {!isAllWatched(totals) && <span className="muted">This is not part of the figures above.</span>}
    </p>
  );
}

function caveatsOf({ subscriptionRequests, estimatedRequests, unpricedRequests }: Totals): string[] {
  const caveats: [number, string][] = [
    [subscriptionRequests, "under a subscription: the money is API-equivalent."],
    [estimatedRequests, "at an estimated price, that of a related model."],
    [unpricedRequests, "without a price, counted in tokens only."],
  ];
  return caveats.filter(([count]) => count > 0).map(([count, text]) => `${plural(count, "request")} ${text}`);
}
