import type { Step } from "../../../step.ts";

/** The five tool-result strategies, for any tool. They run after the filters. */
export const STRATEGY_STEPS: Step[] = [];

/** Runs last of all, after Lite has compared the passage with earlier results. */
export const FINISHING_STEPS: Step[] = [];
