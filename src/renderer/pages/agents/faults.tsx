import type { Fault } from "../../../shared/api/agents.ts";
import { Banner } from "../../components/index.ts";

/** The gateway's sentences put commands in backticks. */
export const WithCode = ({ text }: { text: string }) =>
  // biome-ignore lint/suspicious/noArrayIndexKey: a piece has only its place
  text.split("`").map((piece, index) => (index % 2 ? <code key={index}>{piece}</code> : piece));

export const Faults = ({ faults }: { faults: readonly Fault[] }) =>
  faults.map(({ problem, remedy }) => (
    <Banner key={problem} tone="warn" title={problem}>
      <WithCode text={remedy} />
    </Banner>
  ));
