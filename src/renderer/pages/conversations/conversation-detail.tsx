import { MODE_GUIDE } from "../../../shared/settings/modes.ts";
import { Banner, Card, Loaded, Stat } from "../../components/index.ts";
import { formatPercent, formatTokens, formatUsd } from "../../lib/format.ts";
import { agentName } from "../../lib/names.ts";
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
        const { agent, model, mode, originalTokens, compressedTokens, savedUsd, calls, checkpoints } = conversation;
        const share = conversation.savedPercent;
        return (
          <Card
            title={titleOf(conversation)}
            description={`${agentName(agent)} · ${model} · ${MODE_GUIDE[mode].label}`}
            actions={
              <a className="button" data-size="small" href={`#${liveRoute({ conversation: conversation.id })}`}>
                Show its requests
              </a>
            }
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
                hint={share === null ? "the bill is not known" : `${formatPercent(share)} of the bill, net`}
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
