import { groupBy } from "es-toolkit";
import type { Fault } from "../../../shared/api/agents.ts";
import { Banner } from "../../components/index.ts";

/** The gateway's sentences put commands in backticks. */
export const WithCode = ({ text }: { text: string }) =>
  // biome-ignore lint/suspicious/noArrayIndexKey: a piece has only its place
  text.split("`").map((piece, index) => (index % 2 ? <code key={index}>{piece}</code> : piece));

/** Faults with one remedy share a banner, since many projects may have the same. */
export const Faults = ({ faults }: { faults: readonly Fault[] }) =>
  Object.entries(groupBy(faults, ({ remedy }) => remedy)).map(([remedy, [first, ...more]]) => (
    <Banner key={remedy} tone="warn" title={first?.problem}>
      <WithCode text={remedy} />
      {more.length > 0 && (
        <details className="agent-faults">
          <summary>{more.length} more like this</summary>
          {more.map(({ problem }) => (
            <p key={problem}>{problem}</p>
          ))}
        </details>
      )}
    </Banner>
  ));
