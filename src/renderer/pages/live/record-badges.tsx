import { CALL_KINDS, type RequestRecord } from "../../../shared/record.ts";
import { Badge } from "../../components/index.ts";

export const kindOf = ({ kind }: RequestRecord) => kind !== "main" && CALL_KINDS[kind].toLowerCase();

/** What sets a request apart from the usual one. */
export function RecordBadges({ record }: { record: RequestRecord }) {
  const { sample, watchOnly, checkpoint, skips, status, failure, tier, cacheMiss } = record;
  return (
    <>
      {sample && <Badge tone="accent">sample</Badge>}
      {watchOnly && <Badge tone="warn">watch only</Badge>}
      {cacheMiss && !checkpoint && <Badge tone="warn">cache miss</Badge>}
      {checkpoint && <Badge>checkpoint</Badge>}
      {skips.some(({ step }) => step === "budget") && <Badge tone="warn">budget not met</Badge>}
      {tier && <Badge>{tier}</Badge>}
      {failure && <Badge tone="bad">failed</Badge>}
      {status === 0 && <Badge>cancelled</Badge>}
      {status >= 400 && <Badge tone="bad">error {status}</Badge>}
    </>
  );
}
