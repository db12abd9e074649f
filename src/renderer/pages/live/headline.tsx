import "./headline.css";
import type { Totals } from "../../../shared/api/records.ts";
import { Stat } from "../../components/index.ts";
import { formatCount, formatMs, formatPercent, formatTokens, formatUsd, percentOf, plural } from "../../lib/format.ts";
import { SavingsChart } from "./savings-chart.tsx";
import { isSubscription, type Measure, measureOf, type Overview, RANGES, type Range } from "./view.ts";

interface HeadlineProps {
  overview: Overview;
  range: Range;
  onRange(range: Range): void;
}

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
      {totals.watchOnly.requests > 0 && <WouldHaveSaved {...totals.watchOnly} />}
      {caveats.length > 0 && <p className="hint">{caveats.join(" ")}</p>}
    </section>
  );
}

function RangeFigures({ label, totals, measure }: { label: string; totals: Totals; measure: Measure }) {
  const tokens = formatTokens(totals.tokensSaved);
  const money = formatUsd(totals.requests ? totals.savedUsd : 0);
  const [figure, unit, other] =
    measure === "savedUsd"
      ? [money, "saved, net", `${tokens} tokens`]
      : [tokens, "tokens saved", totals.savedUsd === null ? "no known price" : money];
  return (
    <>
      <span className="headline-period">
        {label} <span className="muted">· {unit}</span>
      </span>
      <span className="headline-figure">{figure}</span>
      <span className="muted">
        {other}
        {measure === "tokensSaved" && totals.savedUsd !== null && isSubscription(totals) && " API-equivalent"}
      </span>
    </>
  );
}

function WouldHaveSaved({ requests, originalTokens, tokensSaved, savedUsd }: Totals["watchOnly"]) {
  return (
    <p className="headline-watched">
      <strong>
        Watch only: {plural(requests, "request")} would have saved {savedUsd !== null && `${formatUsd(savedUsd)} and `}
        {formatTokens(tokensSaved)} tokens ({formatPercent(percentOf(tokensSaved, originalTokens))}).
      </strong>{" "}
      <span className="muted">This is not part of the figures above.</span>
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
