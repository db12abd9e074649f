import "./conversations.css";
import { MessagesSquare } from "lucide-react";
import { Card, EmptyState, Loaded, PageHeader } from "../../components/index.ts";
import { useRoute } from "../../lib/route.ts";
import { useQuery } from "../../lib/use-query.ts";
import { AgingTiers } from "./aging-tiers.tsx";
import { BudgetDial } from "./budget-dial.tsx";
import { ConversationDetail } from "./conversation-detail.tsx";
import { ConversationList } from "./conversation-list.tsx";
import { UltraEngine } from "./ultra-engine.tsx";

export default function Conversations() {
  const { rest } = useRoute();
  const list = useQuery("listConversations", {}, { on: ["records"] });
  return (
    <>
      <PageHeader
        title="Conversations"
        description="Every call pays for the whole history again. See how it grows, and what Pith cuts."
      />
      <Loaded query={list}>
        {({ conversations }) => {
          const id = rest || conversations[0]?.id;
          return id ? (
            <div className="conversation-columns">
              <ConversationList conversations={conversations} shown={id} />
              <ConversationDetail id={id} />
            </div>
          ) : (
            <Card>
              <EmptyState icon={MessagesSquare} title="No conversations yet">
                Once a connected agent is at work, the size of its context shows here, turn by turn.
              </EmptyState>
            </Card>
          );
        }}
      </Loaded>
      <AgingTiers />
      <BudgetDial />
      <UltraEngine />
    </>
  );
}
