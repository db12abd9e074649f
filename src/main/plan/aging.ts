import type { Level } from "../compression/aging/lifetimes.ts";
import { isAgingStep, type Plan } from "./plan.ts";

export interface Aging {
  level: Level;
  /** With the aging step's own config laid over the saved settings. */
  plan: Plan;
}

export function agingOf(plan: Plan): Aging | undefined {
  const steps = plan.pipeline.filter(isAgingStep);
  if (!steps.length) return undefined;
  const isUltra = steps.some(({ engine, intensity }) => engine === "ultra" || intensity === "ultra");
  const level = isUltra ? "ultra" : steps.some(({ engine }) => engine === "aggressive") ? "aggressive" : "balanced";
  const configOf = (id: string) => steps.find(({ engine }) => engine === id)?.config;
  const { aggressive, ultra } = plan.settings;
  const thresholds = { ...aggressive.thresholds, ...(configOf("aggressive")?.thresholds as object) };
  const own = {
    aggressive: { ...aggressive, ...configOf("aggressive"), thresholds },
    ultra: { ...ultra, ...configOf("ultra") },
  };
  return { level, plan: { ...plan, settings: { ...plan.settings, ...own } } };
}
