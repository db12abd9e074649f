import type { Step } from "../../step.ts";

/** Runs before every other engine, which therefore sees plain text. */
export const LITE_OPENING: Step[] = [];

/** Runs after them, on what is left. */
export const LITE_CLOSING: Step[] = [];
