import type { Step } from "../../step.ts";

export const CAVEMAN_STEPS: Step[] = [];
