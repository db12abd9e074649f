import { z } from "zod";

export const MODES = ["off", "lite", "standard", "aggressive", "ultra", "rtk", "stacked", "balanced"] as const;
export const modeSchema = z.enum(MODES);
export type Mode = z.infer<typeof modeSchema>;

/** In stacking order. */
export const ENGINE_IDS = ["lite", "rtk", "caveman", "balanced", "aggressive", "ultra"] as const;
export const engineIdSchema = z.enum(ENGINE_IDS);
export type EngineId = z.infer<typeof engineIdSchema>;

/** The mode that runs one engine alone. */
export const MODE_OF_ENGINE = {
  lite: "lite",
  rtk: "rtk",
  caveman: "standard",
  balanced: "balanced",
  aggressive: "aggressive",
  ultra: "ultra",
} as const satisfies Record<EngineId, Mode>;

export const LEVELS = ["lite", "full", "ultra"] as const;
export const levelSchema = z.enum(LEVELS);
export type Level = z.infer<typeof levelSchema>;

export const PLAN_SOURCES = [
  "request-header",
  "routing-override",
  "active-profile",
  "auto-trigger",
  "default",
  "off",
] as const;
export type PlanSource = (typeof PLAN_SOURCES)[number];

/** What the tray, the dashboard and the command line say of each mode, from the mildest to the hardest. */
export const MODE_GUIDE: Record<Mode, { label: string; does: string; risks: string }> = {
  off: {
    label: "Off",
    does: "Forwards new text unchanged.",
    risks: "Nothing: history that was already shortened stays as sent, so the cache is kept.",
  },
  lite: {
    label: "Lite",
    does: "Says the same thing more briefly: no escapes, padding, repeated prefixes or second copies.",
    risks: "No content is lost; the agent may have to look back at an earlier result.",
  },
  rtk: {
    label: "RTK",
    does: "Lite, plus filters that know the command behind each tool result.",
    risks: "Progress lines and passing tests are left out, and very large results are cut.",
  },
  standard: {
    label: "Standard",
    does: "Lite, plus Caveman rules that remove filler and politeness from prose.",
    risks: "Your messages lose some of their tone.",
  },
  stacked: {
    label: "Stacked",
    does: "A pipeline of engines, by default RTK and then Caveman.",
    risks: "Whatever each engine in it risks.",
  },
  balanced: {
    label: "Balanced",
    does: "RTK, plus thinner line numbers, and summaries of long-unused results when a task ends or the cache has expired.",
    risks: "Thinking from earlier tasks is left out, and now and then the agent has to fetch an old result again.",
  },
  aggressive: {
    label: "Aggressive",
    does: "Balanced with Caveman, earlier summaries, and rewrites within a task when they repay the lost cache.",
    risks: "The agent reads files again more often, and loses the wording of its own long, old messages.",
  },
  ultra: {
    label: "Ultra",
    does: "Aggressive with earlier summaries and harder filters, plus pruning of old messages and code.",
    risks: "The agent forgets details of earlier work, and on new Claude models its thinking in mid-task.",
  },
};

export const MILDEST_FIRST = Object.keys(MODE_GUIDE) as Mode[];

export const SHORTENING_MODES = MILDEST_FIRST.filter((mode) => mode !== "off");

export const agesHistory = (mode?: string): boolean => mode === "balanced" || mode === "aggressive" || mode === "ultra";

/** What runs where history must stay as it is. Balanced has no Caveman, so it does not fall to Standard. */
export const unagedMode = (mode: Mode): Mode => (mode === "balanced" ? "rtk" : agesHistory(mode) ? "standard" : mode);
