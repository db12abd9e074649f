// For agents that keep a list of providers, each with its own base URL.
import { AGENTS, type AgentId } from "../../shared/agents.ts";
import type { Fault } from "../../shared/api/agents.ts";
import { isAgentUrl } from "./address.ts";
import { AgentError, NoProvider } from "./agent-error.ts";
import type { Edit } from "./config/undo.ts";
import type { Connector } from "./connector.ts";

export const goesPast = (id: AgentId, provider: string, why: string, remedy: string): Fault => ({
  problem: `${AGENTS[id].name}'s provider ${provider} goes past Pith: ${why}.`,
  remedy,
});

/** An address that has outlived its undo record no longer says whose key it carries. */
export function ownUrl(url: unknown, file = "your shell"): string {
  if (!isAgentUrl(url)) return String(url ?? "");
  throw new AgentError(
    `A base URL in ${file} points at Pith, which has no record of what it was before.`,
    "Put the provider's own URL back, and try again.",
  );
}

/** With no request to come through Pith, the recall tool would only cost tokens. */
export function planWith(routed: Edit[], others: Edit[], faults: Fault[], none: Fault): ReturnType<Connector["plan"]> {
  if (!routed.length) throw new NoProvider(faults[0] ?? none);
  return { edits: [...routed, ...others], faults };
}
