import "./conversations.css";
import { MessagesSquare } from "lucide-react";
import { useState } from "react";
import { Card, EmptyState, Loaded, PageHeader } from "../../components/index.ts";
import { useRoute } from "../../lib/route.ts";
import { useQuery } from "../../lib/use-query.ts";
import { AgingTiers } from "./aging-tiers.tsx";
import { BudgetDial } from "./budget-dial.tsx";
import { SessionDetail } from "./session-detail.tsx";
import { type Listing, PAGE, SessionList } from "./session-list.tsx";
import { UltraEngine } from "./ultra-engine.tsx";

export default function Conversations() {
  const { rest, query } = useRoute();
  const [listing, setListing] = useState<Listing>({ order: "latest", offset: 0 });
  const list = useQuery("listSessions", { query: { ...listing, limit: PAGE } }, { on: ["records"] });
  return (
    <>
      <PageHeader
        title="Conversations"
        description="Every call pays for the whole history again. See how it grows, and what Pith cuts."
      />
      <Loaded query={list}>
        {(page) => {
          const id = rest || page.sessions[0]?.id;
          return id ? (
            <div className="conversation-columns">
              <SessionList {...page} shown={id} listing={listing} onListing={setListing} />
              <SessionDetail id={id} conversation={query.get("conversation")} />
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
