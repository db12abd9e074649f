import type { FilterReport } from "../../../shared/api/filters.ts";
import { Badge, Banner, DiffView } from "../../components/index.ts";
import { plural } from "../../lib/format.ts";
import { Problems } from "./diagnostics.tsx";

const SHOWN_FAILURES = 10;

/** A file's filters, and how their inline tests went. */
export function Report({ report }: { report: FilterReport }) {
  const { filters, outcomes, filtersWithoutTests, warnings } = report;
  const failures = outcomes.filter(({ passed }) => !passed);
  return (
    <>
      <div className="row">
        <Badge>{plural(filters.length, "filter")}</Badge>
        {outcomes.length > 0 && (
          <Badge tone={failures.length ? "bad" : "good"}>
            Tests passed: {outcomes.length - failures.length} of {outcomes.length}
          </Badge>
        )}
        {filtersWithoutTests.length > 0 && (
          <Badge tone="warn" title={filtersWithoutTests.join(", ")}>
            {plural(filtersWithoutTests.length, "filter")} without tests
          </Badge>
        )}
      </div>
      {warnings.length > 0 && (
        <Banner tone="warn">
          <Problems texts={warnings} />
        </Banner>
      )}
      {failures.slice(0, SHOWN_FAILURES).map(({ filterId, testName, expected, actual }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: two tests may have one name
        <section key={index} className="filter-section">
          <h3 className="bad">
            {filterId}: {testName}
          </h3>
          <DiffView before={expected} after={actual} labels={["Expected", "Actual"]} />
        </section>
      ))}
    </>
  );
}
