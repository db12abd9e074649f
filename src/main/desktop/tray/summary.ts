import { basename } from "node:path";
import type { DesktopState } from "../../../shared/bridge.ts";
import type { Settings } from "../../../shared/settings/compression.ts";
import { MODE_GUIDE } from "../../../shared/settings/modes.ts";
import { isEstimate, subscriptionNote } from "../../../shared/spend-notes.ts";
import type { Snapshot } from "./snapshot.ts";

export interface TrayState {
  desktop: DesktopState;
  snapshot?: Snapshot;
  quittingWhenIdle: boolean;
}

export type IconName = "on" | "off" | "failed";

export function statusOf({ desktop, snapshot, quittingWhenIdle }: TrayState): { icon: IconName; text: string } {
  if (desktop.gateway === "failed") return { icon: "failed", text: "Pith is not running" };
  if (desktop.gateway === "starting" || !snapshot) return { icon: "off", text: "Pith is starting…" };
  const { mode, label } = snapshot.plan;
  const { enabled, watchOnly } = snapshot.settings;
  const icon = mode === "off" || watchOnly ? "off" : "on";
  if (quittingWhenIdle) return { icon, text: "Pith will quit when the agents are idle" };
  if (mode === "off") return { icon, text: `Pith is ${enabled ? "off" : "switched off"}, and forwarding` };
  return { icon, text: `Pith is ${watchOnly ? "watching only" : "on"}: ${label}` };
}

const compact = new Intl.NumberFormat("en-US", { notation: "compact", maximumFractionDigits: 1 });
const cents = new Intl.NumberFormat("en-US", { style: "currency", currency: "USD" });
const dollars = (usd: number) => (usd > 0 && usd < 0.005 ? "under $0.01" : cents.format(usd));

const tokens = (count: number) => `${compact.format(count)} ${count === 1 ? "token" : "tokens"}`;

/** Today's spend, and under it the saving. */
export function todayLines({ today, settings }: Snapshot): string[] {
  if (today.requests === today.unbilledRequests) return [today.requests ? "Nothing billed today" : "No requests today"];
  const notes = [subscriptionNote(today), isEstimate(today) && "estimated"].filter(Boolean);
  const { spentUsd, billedTokens } = today;
  const unknown = billedTokens ? tokens(billedTokens) : "unknown";
  const spent =
    spentUsd === null
      ? unknown
      : `${today.unknownSpendRequests ? "at least " : ""}${dollars(spentUsd)}${notes.length ? ` (${notes.join(", ")})` : ""}`;
  const [lead, { tokensSaved, savedUsd }, percent] = settings.watchOnly
    ? ["Would have saved", today.watchOnly, null]
    : ["Saved", today, today.savedPercent];
  const saved = [
    savedUsd !== null && dollars(savedUsd),
    percent !== null && `${percent.toFixed(1)}%`,
    tokens(tokensSaved),
  ];
  return [`Spent today: ${spent}`, `${lead} today: ${saved.filter(Boolean).join(" · ")}`];
}

/** What still outranks the selected mode, for some requests. */
export function overridesOf({ settings, plan: { autoTrigger } }: Snapshot): string[] {
  if (!settings.enabled) return [];
  const { agentModes, projectModes, comboOverrides, contextBudget } = settings;
  const named = (modes: Settings["agentModes"], describe: (name: string) => string) =>
    Object.entries(modes).flatMap(([name, mode]) => (mode ? `${describe(name)} uses ${MODE_GUIDE[mode].label}` : []));
  return [
    ...named(agentModes, (agent) => `Agent ${agent}`),
    ...named(projectModes, (project) => `Project ${basename(project)}`),
    ...named(comboOverrides, (combo) => `Routing combo ${combo}`),
    ...(autoTrigger ? [`${MODE_GUIDE[autoTrigger.mode].label} from ${compact.format(autoTrigger.tokens)} tokens`] : []),
    ...(contextBudget.mode === "off" ? [] : ["The context budget may shorten more"]),
  ];
}
