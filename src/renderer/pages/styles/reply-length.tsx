import { Card, Loaded, Stat } from "../../components/index.ts";
import { formatCount, formatPercent, percentOf, plural } from "../../lib/format.ts";
import { useQuery } from "../../lib/use-query.ts";

export function ReplyLength() {
  const query = useQuery("getOverview", { query: {} }, { on: ["records"] });
  return (
    <Card
      title="Measured reply length"
      description="Average output tokens per request over 30 days, as providers reported them. The two groups are different conversations, so the difference is a hint and is not counted as a saving."
    >
      <Loaded query={query}>
        {({ replyTokens: { styled, plain } }) => (
          <div className="stats">
            <Stat label="With styles" value={formatCount(styled.average)} hint={plural(styled.requests, "request")} />
            <Stat label="Without styles" value={formatCount(plain.average)} hint={plural(plain.requests, "request")} />
            <Stat label="Difference" value={formatPercent(change(plain.average, styled.average))} />
          </div>
        )}
      </Loaded>
    </Card>
  );
}

const change = (from: number | null, to: number | null) =>
  from === null || to === null ? null : percentOf(to - from, from);
