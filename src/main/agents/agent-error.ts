import type { Fault } from "../../shared/api/agents.ts";
import { ApiError } from "../../shared/api/errors.ts";

/** Something in an agent's own settings that stops Pith, and that the user can mend. */
export class AgentError extends ApiError {
  readonly fault: Fault;

  constructor(problem: string, remedy: string, status = 409) {
    super(status, `${problem} ${remedy}`);
    this.fault = { problem, remedy };
  }
}

/** The agent uses no provider that Pith can reach. That is no fault, unless the user asks to connect this one. */
export class NoProvider extends AgentError {
  static readonly STATUS = 422;

  constructor({ problem, remedy }: Fault) {
    super(problem, remedy, NoProvider.STATUS);
  }
}

export const faultOf = (error: unknown): Fault =>
  error instanceof AgentError
    ? error.fault
    : { problem: (error as Error).message, remedy: "Correct that and try again." };
