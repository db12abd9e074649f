import { basename } from "node:path";
import type { DesktopState } from "../../../shared/bridge.ts";
import type { Settings } from "../../../shared/settings/compression.ts";
import { MODE_GUIDE } from "../../../shared/settings/modes.ts";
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

export function savingLine({ today, settings }: Snapshot): string {
  if (!today.requests) return "No requests today";
  const [lead, { tokensSaved, savedUsd }] = settings.watchOnly
    ? ["Would have saved", today.watchOnly]
    : ["Saved", today];
  const tokens = `${compact.format(tokensSaved)} ${tokensSaved === 1 ? "token" : "tokens"}`;
  if (savedUsd === null) return `${lead} today: ${tokens}`;
  const money = dollars(savedUsd) + (today.estimatedRequests ? " (estimated)" : "");
  const mostlySubscription = today.subscriptionRequests * 2 > today.requests;
  return `${lead} today: ${mostlySubscription ? `${tokens} · ${money} API-equivalent` : `${money} · ${tokens}`}`;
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
