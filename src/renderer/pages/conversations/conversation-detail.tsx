import { Card, Loaded } from "../../components/index.ts";
import { formatTokens } from "../../lib/format.ts";
import { useQuery } from "../../lib/use-query.ts";
import { liveRoute } from "../live/view.ts";
import { CheckpointTable } from "./checkpoint-table.tsx";
import { ContextChart } from "./context-chart.tsx";
import { CacheMisses, OwnMisses } from "./miss-tables.tsx";

export function ConversationDetail({ id }: { id: string }) {
  const query = useQuery("getConversation", { params: { id } }, { on: ["records"] });
  return (
    <Loaded query={query}>
      {({ originalTokens, compressedTokens, calls, checkpoints }) => (
        <Card
          title="Context, turn by turn"
          description={`${formatTokens(compressedTokens)} tokens in the last call, ${formatTokens(originalTokens)} without Pith`}
          actions={
            <a className="button" data-size="small" href={`#${liveRoute({ conversation: id })}`}>
              Show its requests
            </a>
          }
        >
          <ContextChart calls={calls} checkpoints={checkpoints} />
          <CheckpointTable conversation={id} checkpoints={checkpoints} />
          <CacheMisses conversation={id} calls={calls} />
          <OwnMisses conversation={id} calls={calls} />
        </Card>
      )}
    </Loaded>
  );
}
