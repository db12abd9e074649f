import type { Fault } from "../../shared/api/agents.ts";
import { ApiError } from "../../shared/api/errors.ts";

/** Something in an agent's own settings that stops Pith, and that the user can mend. */
export class AgentError extends ApiError {
  readonly fault: Fault;

  constructor(problem: string, remedy: string) {
    super(409, `${problem} ${remedy}`);
    this.fault = { problem, remedy };
  }
}

export const faultOf = (error: unknown): Fault =>
  error instanceof AgentError
    ? error.fault
    : { problem: (error as Error).message, remedy: "Correct that and try again." };
