import { MODE_GUIDE } from "../../../shared/settings/modes.ts";
import { Banner, Card, Loaded, Stat } from "../../components/index.ts";
import { formatPercent, formatTokens, formatUsd, percentOf } from "../../lib/format.ts";
import { useQuery } from "../../lib/use-query.ts";
import { liveRoute } from "../live/view.ts";
import { CheckpointTable } from "./checkpoint-table.tsx";
import { ContextChart } from "./context-chart.tsx";
import { titleOf } from "./conversation-list.tsx";

export function ConversationDetail({ id }: { id: string }) {
  const query = useQuery("getConversation", { params: { id } }, { on: ["records"] });
  return (
    <Loaded query={query}>
      {(conversation) => {
        const { model, mode, originalTokens, compressedTokens, savedUsd, costUsd, calls, checkpoints } = conversation;
        const share = savedUsd === null ? null : percentOf(savedUsd, savedUsd + (costUsd ?? 0));
        return (
          <Card
            title={titleOf(conversation)}
            description={`${model} · ${MODE_GUIDE[mode].label}`}
            actions={<a href={`#${liveRoute({ conversation: conversation.id })}`}>Its requests</a>}
          >
            {conversation.watchOnly && (
              <Banner>Watch only: the prompts went unchanged. The chart shows what Pith would have sent.</Banner>
            )}
            <div className="stats">
              <Stat label="Context with Pith" value={formatTokens(compressedTokens)} hint="tokens, last call" />
              <Stat label="Without Pith" value={formatTokens(originalTokens)} hint="tokens, last call" />
              <Stat
                label={conversation.estimated ? "Saved, estimated" : "Saved"}
                value={formatUsd(savedUsd)}
                hint={share === null ? "no price is known" : `${formatPercent(share)} of the input bill, net`}
              />
            </div>
            <ContextChart calls={calls} checkpoints={checkpoints} />
            <CheckpointTable conversation={conversation.id} checkpoints={checkpoints} />
          </Card>
        );
      }}
    </Loaded>
  );
}
