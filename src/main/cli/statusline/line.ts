import type { SessionSummary as Session } from "../../../shared/api/sessions.ts";

/** Without Intl, which is slow to start. */
function dollars(usd: number): string {
  const size = Math.abs(usd).toFixed(2);
  if (size === "0.00") return usd > 0 ? "<$0.01" : "$0.00";
  return `${usd < 0 ? "-" : ""}$${size}`;
}

function spendOf({ spentUsd, estimated, subscription }: Session): string {
  if (spentUsd === null) return "spend unknown";
  return `spent ${estimated ? "~" : ""}${dollars(spentUsd)}${subscription ? " (API-equivalent)" : ""}`;
}

function savingOf({ savedUsd, savedPercent, watchOnly }: Session): string | false {
  if (savedUsd === null || (watchOnly && !savedUsd)) return false;
  return `saved ${dollars(savedUsd)}${savedPercent === null ? "" : ` (${savedPercent.toFixed(1)}%)`}`;
}

function modeOf({ mode, watchOnly }: Session): string {
  const label = mode === "rtk" ? "RTK" : mode.replace(/^./, (first) => first.toUpperCase());
  return watchOnly ? `${label}, watching only` : label;
}

/** Rounded down, since the user decides by it whether there is time for a pause. */
function cacheOf({ cacheUntil, cachePromised }: Session, now: number): string | false {
  if (cacheUntil === null) return false;
  if (cacheUntil <= now) return "cache expired";
  const minutes = Math.floor((cacheUntil - now) / 60_000);
  const left = minutes >= 120 ? `${Math.floor(minutes / 60)} h` : `${minutes || "<1"} min`;
  return `cache ${cachePromised ? "" : "at most "}${left} left`;
}

/** In ASCII, which survives any console's code page. It throws on what is no session. */
export const lineOf = (session: Session, now: number): string =>
  `Pith: ${[spendOf(session), savingOf(session), modeOf(session), cacheOf(session, now)].filter(Boolean).join(" | ")}`;
