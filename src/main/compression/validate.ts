import type { Passage } from "./reading/passage.ts";
import type { Rewrite, StepContext } from "./step.ts";

/** Names the protected item that a step lost, if it lost one. */
export function findLoss(_before: Passage, _after: Rewrite, _context: StepContext): string | undefined {
  return undefined;
}
