import "./headline.css";
import { sumBy } from "es-toolkit";
import { Play } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import logo from "../../../../resources/icons/logo.svg";
import type { RequestRecord } from "../../../shared/record.ts";
import { Button, Card } from "../../components/index.ts";
import { formatPercent, formatTokens, percentOf, plural } from "../../lib/format.ts";
import { call } from "../../lib/gateway.ts";
import { attempt } from "../../lib/toasts.ts";
import { AgentList } from "../agents/agent-list.tsx";
import { OtherClients } from "../agents/other-clients.tsx";
import { RequestList } from "./request-list.tsx";
import type { Feed } from "./use-requests.ts";

export function Welcome({ feed }: { feed: Feed }) {
  const [playing, setPlaying] = useState(false);
  const [played, setPlayed] = useState(false);
  async function play() {
    setPlaying(true);
    setPlayed(true);
    await attempt(call("playSample"));
    setPlaying(false);
  }
  const result = useRef<HTMLDivElement>(null);
  const newest = feed.requests?.[0]?.id;
  // In a small window the button lies far below the result.
  useEffect(() => {
    if (played && newest) result.current?.scrollIntoView({ block: "nearest" });
  }, [played, newest]);
  return (
    <>
      <header className="welcome-hero">
        <img src={logo} alt="" width={64} height={64} />
        <div>
          <h1>Send the pith. Pay for less.</h1>
          <p className="muted">
            Pith shortens each prompt on its way to the provider, keeps the cache intact, and shows what that saved.
          </p>
          <p className="welcome-waiting" data-tone="accent">
            <span className="dot" />
            Waiting for the first request
          </p>
        </div>
      </header>
      {Boolean(feed.requests?.length) && (
        <div ref={result}>
          <Card flush title="The sample conversation" description={summaryOf(feed.requests ?? [])}>
            <RequestList feed={feed} view={{ range: "today" }} />
          </Card>
        </div>
      )}
      <div className="live-columns">
        <div className="stack">
          <Card flush title="Connect an agent" description="This page turns live with its first request.">
            <AgentList />
          </Card>
          <OtherClients />
        </div>
        <div className="stack">
          <Card title="Or try a sample">
            <p className="muted">
              A bundled conversation runs through the real pipeline. It needs no key and sends nothing.
            </p>
            <Button variant="primary" icon={Play} disabled={playing} onClick={play}>
              Play the sample
            </Button>
          </Card>
          <Card title="Or look back">
            <p className="muted">See what Pith would have saved on the sessions already on this machine.</p>
            <a className="button" href="#/audit">
              Audit past sessions
            </a>
          </Card>
        </div>
      </div>
    </>
  );
}

function summaryOf(requests: RequestRecord[]): string {
  const before = sumBy(requests, (record) => record.originalTokens);
  const saved = before - sumBy(requests, (record) => record.compressedTokens);
  return `${plural(requests.length, "request")}, ${formatTokens(saved)} tokens (${formatPercent(percentOf(saved, before))}) shorter, and not counted in your totals. Open one to see what changed.`;
}
