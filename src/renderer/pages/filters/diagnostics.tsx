import { groupBy } from "es-toolkit";
import { describeProblem, type FilterDiagnostic } from "../../../shared/api/filters.ts";
import { Banner } from "../../components/index.ts";

export function Diagnostics({ diagnostics }: { diagnostics: FilterDiagnostic[] }) {
  return Object.entries(groupBy(diagnostics, ({ path }) => path)).map(([path, problems]) => {
    const isSkipped = problems.some(({ level }) => level === "error");
    return (
      <Banner
        key={path}
        tone={isSkipped ? "bad" : "warn"}
        title={isSkipped ? "A file is skipped:" : "Check this file:"}
      >
        <code className="filter-text">{path}</code>
        <Problems texts={problems.map(describeProblem)} />
      </Banner>
    );
  });
}

export function Problems({ texts }: { texts: string[] }) {
  return (
    <ul className="filter-problems">
      {[...new Set(texts)].map((text) => (
        <li key={text}>{text}</li>
      ))}
    </ul>
  );
}
