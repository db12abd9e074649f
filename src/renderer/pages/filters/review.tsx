import { type FilterReview, undisguised } from "../../../shared/api/filters.ts";
import { Banner } from "../../components/index.ts";
import { formatCount, plural } from "../../lib/format.ts";
import { Report } from "./report.tsx";

/** All that the user needs to decide about a project's filter file. */
export function Review({ review }: { review: FilterReview }) {
  return (
    <>
      <Report report={review.report} />
      <div className="columns">
        <section className="filter-section">
          <h3>The file</h3>
          <Lines text={review.content} />
        </section>
        <section className="filter-section">
          <h3>What it would hide from recent output</h3>
          <Hidden {...review} />
        </section>
      </div>
    </>
  );
}

function Hidden({ rehearsals, recentResults }: FilterReview) {
  if (!rehearsals) return <Banner tone="bad">These filters took too long over this project's recent output.</Banner>;
  if (!recentResults) return <p className="muted">Pith has seen no command output from this project yet.</p>;
  const changed = rehearsals.filter(({ hiddenCount, added }) => hiddenCount || added.length);
  if (!changed.length) return <p className="muted">Nothing, in the last {plural(recentResults, "result")}.</p>;
  return changed.map(({ command, filterId, hiddenCount, lineCount, hidden, added }, index) => (
    // biome-ignore lint/suspicious/noArrayIndexKey: one command may have run several times
    <details key={index} className="filter-rehearsal" open={index === 0}>
      <summary>
        <code>{command}</code>{" "}
        <span className="hint">
          {filterId} hides or alters {formatCount(hiddenCount)} of {plural(lineCount, "line")}
        </span>
      </summary>
      {hidden.length > 0 && <Lines text={hidden.join("\n")} kind="hidden" />}
      {hiddenCount > hidden.length && <p className="hint">and {formatCount(hiddenCount - hidden.length)} more</p>}
      {added.length > 0 && (
        <>
          <p className="hint">The agent would read instead:</p>
          <Lines text={added.join("\n")} kind="added" />
        </>
      )}
    </details>
  ));
}

function Lines({ text, kind }: { text: string; kind?: "hidden" | "added" }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: long text must scroll by keyboard
    <pre className="code-block filter-lines" data-kind={kind} tabIndex={0}>
      {undisguised(text)}
    </pre>
  );
}
