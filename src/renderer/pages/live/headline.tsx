import "./headline.css";
import { savingText } from "../../../shared/advice-notes.ts";
import { RANGES, type Range, type Totals } from "../../../shared/api/records.ts";
import { hasNoPrice, isEstimate, notesOnSpend, subscriptionNote } from "../../../shared/spend-notes.ts";
import { Stat } from "../../components/index.ts";
import { formatCount, formatMs, formatPercent, formatTokens, formatUsd, percentOf, plural } from "../../lib/format.ts";
import { SpendChart } from "./spend-chart.tsx";
import type { Overview } from "./view.ts";

interface HeadlineProps {
  overview: Overview;
  range: Range;
  onRange(range: Range): void;
}

/** Nothing was really saved then, so what could have been takes the lead. */
const isAllWatched = ({ requests, watchOnly }: Totals) => requests > 0 && watchOnly.requests === requests;

export function Headline({ overview, range, onRange }: HeadlineProps) {
  const totals = overview.totals[range];
  const caveats = notesOnSpend(totals);
  return (
    <section className="headline" aria-label="Spent and saved">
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
            <RangeFigures label={RANGES[each]} totals={overview.totals[each]} />
          </label>
        ))}
      </div>
      <div className="headline-body">
        <SpendChart series={overview.series} hourly={range === "today"} inTokens={hasNoPrice(totals)} />
        <div className="headline-stats">
          <Stat
            label="Prompts shorter by"
            value={formatPercent(percentOf(totals.tokensSaved, totals.originalTokens))}
            hint={`${formatTokens(totals.tokensSaved)} tokens`}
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
      {overview.advised && (
        <p className="headline-watched">
          <strong>
            <a href="#/advice">Advice that you applied</a> {savingText(overview.advised)}.
          </strong>{" "}
          <span className="muted">This is not part of the saving above.</span>
        </p>
      )}
      {caveats.length > 0 && <p className="hint">{caveats.join(" ")}</p>}
    </section>
  );
}

function spentOf(totals: Totals): [figure: string, unit: string] {
  const { spentUsd, unknownSpendRequests, billedTokens } = totals;
  if (hasNoPrice(totals) && billedTokens) return [formatTokens(billedTokens), "tokens"];
  if (spentUsd === null) return unknownSpendRequests ? [formatUsd(null), "spend unknown"] : [formatUsd(0), "spent"];
  return [`${unknownSpendRequests ? "≥ " : isEstimate(totals) ? "≈ " : ""}${formatUsd(spentUsd)}`, "spent"];
}

function RangeFigures({ label, totals }: { label: string; totals: Totals }) {
  const watched = isAllWatched(totals);
  const { tokensSaved, savedUsd } = watched ? totals.watchOnly : totals;
  const [spent, unit] = spentOf(totals);
  // A mix is explained under the chart.
  const isAllSubscription = totals.subscriptionRequests === totals.requests;
  const note = hasNoPrice(totals) ? "no known price" : isAllSubscription && subscriptionNote(totals);
  const share = !watched && totals.savedPercent !== null && ` · ${formatPercent(totals.savedPercent)}`;
  return (
    <>
      <span className="headline-period">
        {label} {note && <span className="muted">· {note}</span>}
      </span>
      <span>
        <span className="headline-figure">{spent}</span> <span className="muted">{unit}</span>
      </span>
      <span>
        <span className="headline-saved">
          {hasNoPrice(totals) ? `${formatTokens(tokensSaved)} tokens` : formatUsd(savedUsd ?? 0)}
        </span>{" "}
        <span className="muted headline-share">
          {watched ? "could be saved" : "saved"}
          {share && <span title="Of the bill without Pith">{share}</span>}
        </span>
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
