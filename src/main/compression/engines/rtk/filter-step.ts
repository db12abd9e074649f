import type { Step } from "../../step.ts";

/** Runs the filter for the command behind a result, and names its id as the first rule. */
export const FILTER_STEPS: Step[] = [];
