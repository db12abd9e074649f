import { useEffect, useState } from "react";
import type { SessionSummary } from "../../../shared/api/sessions.ts";
import { MODE_GUIDE } from "../../../shared/settings/modes.ts";
import { Banner, Card, Loaded, Stat } from "../../components/index.ts";
import { formatPercent, formatSpan, formatUsd } from "../../lib/format.ts";
import { agentName } from "../../lib/names.ts";
import { useQuery } from "../../lib/use-query.ts";
import { ConversationDetail } from "./conversation-detail.tsx";
import { spentOf, titleOf } from "./session-list.tsx";
import { SessionParts } from "./session-parts.tsx";

export function SessionDetail({ id, conversation }: { id: string; conversation: string | null }) {
  const query = useQuery("getSession", { params: { id } }, { on: ["records"] });
  return (
    <Loaded query={query}>
      {(session) => {
        const { agent, model, mode, savedPercent, estimated, subscription } = session;
        const shown = conversation ?? session.conversation;
        return (
          <div className="session-detail">
            <Card title={titleOf(session)} description={`${agentName(agent)} · ${model} · ${MODE_GUIDE[mode].label}`}>
              {session.watchOnly && (
                <Banner>Watch only: the prompts went unchanged. The chart shows what Pith would have sent.</Banner>
              )}
              <div className="stats">
                <Stat
                  label={estimated ? "Spent, estimated" : "Spent"}
                  value={spentOf(session)}
                  hint={subscription ? "at API prices" : "the whole session"}
                />
                <Stat
                  label={estimated ? "Saved, estimated" : "Saved"}
                  value={formatUsd(session.savedUsd)}
                  hint={
                    savedPercent === null ? "the bill is not known" : `${formatPercent(savedPercent)} of the bill, net`
                  }
                />
                <CacheLeft session={session} />
              </div>
              <SessionParts session={session.id} shown={shown} />
            </Card>
            <ConversationDetail id={shown} />
          </div>
        );
      }}
    </Loaded>
  );
}

function CacheLeft({ session: { cacheUntil, cachePromised } }: { session: SessionSummary }) {
  const [, tick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => tick(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  if (cacheUntil === null) return <Stat label="Cache" value="None" hint="the provider reported none" />;
  const left = cacheUntil - Date.now();
  if (left <= 0) return <Stat label="Cache" value="Expired" hint="the next call writes it again" />;
  // Rounded down, as in the status line.
  const shown = left < 60_000 ? left : left - (left % 60_000);
  return <Stat label="Cache" value={formatSpan(shown)} hint={cachePromised ? "left" : "left at most"} />;
}
