import "./limits.css";
import { upperFirst } from "es-toolkit";
import { type ReactNode, useEffect } from "react";
import type { DailyLimitView, QuotaWindow } from "../../../shared/api/limits.ts";
import {
  ALL_BUT_USED,
  ageOf,
  effectOf,
  NEARLY_USED,
  outlookOf,
  resetOf,
  spendAgainst,
  uncountedOf,
  usageOf,
} from "../../../shared/limit-notes.ts";
import { Meter } from "../../components/index.ts";
import { useQuery } from "../../lib/use-query.ts";

const CLOCK_MS = 30_000;

/** The subscriptions' windows and the daily limit. With neither, it takes no room. */
export function Limits() {
  const quota = useQuery("getQuota", undefined, { on: ["records"] });
  const limit = useQuery("getDailyLimit", undefined, { on: ["records", "gateway"] });

  // Ages, resets and midnight come without any request.
  useEffect(() => {
    const timer = setInterval(() => Promise.all([quota.reload(), limit.reload()]), CLOCK_MS);
    return () => clearInterval(timer);
  }, [quota.reload, limit.reload]);

  const windows = quota.data?.windows ?? [];
  if (!windows.length && !limit.data?.usd) return null;
  return (
    <ul className="card limits" aria-label="Limits">
      {windows.map((window) => (
        <Window key={window.id} window={window} />
      ))}
      {limit.data?.usd && <Daily limit={limit.data} usd={limit.data.usd} />}
    </ul>
  );
}

function Window({ window }: { window: QuotaWindow }) {
  const now = Date.now();
  const facts = [resetOf(window, now), `seen ${ageOf(window, now)}`].filter(Boolean).join(" · ");
  return (
    <Gauge
      name={window.name}
      figure={usageOf(window)}
      percent={window.usedPercent ?? 0}
      warning={outlookOf(window, now)}
    >
      {upperFirst(facts)}
    </Gauge>
  );
}

function Daily({ limit, usd }: { limit: DailyLimitView; usd: number }) {
  return (
    <Gauge
      name="Daily limit"
      figure={spendAgainst(limit)}
      percent={(100 * limit.spentUsd) / usd}
      warning={limit.reached ? effectOf(limit) : uncountedOf(limit)}
    >
      {limit.reached ? "Reached" : "API keys, until midnight"} · <a href="#/settings">Change</a>
    </Gauge>
  );
}

interface GaugeProps {
  name: string;
  figure: string;
  percent: number;
  warning: string | null;
  children: ReactNode;
}

function Gauge({ name, figure, percent, warning, children }: GaugeProps) {
  const tone = percent >= ALL_BUT_USED ? "bad" : percent >= NEARLY_USED || warning ? "warn" : "neutral";
  return (
    <li data-tone={tone}>
      <p className="row spread">
        <span>{name}</span> <span className="numeric strong">{figure}</span>
      </p>
      <Meter share={percent / 100} />
      <p className="hint">{children}</p>
      {warning && <p className="limit-warning">{warning}</p>}
    </li>
  );
}
