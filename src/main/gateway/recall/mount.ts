import { createClient } from "../../../shared/api/client.ts";
import type { Ledger } from "../../conversation/ledger.ts";
import type { Core } from "../core.ts";

/**
 * `/mcp` has every tool. `/mcp/recall` has recall alone, and is what agents are connected to: a tool's definition is
 * paid for on every request.
 */
export function mountMcp(core: Core, ledger: Ledger): void {
  for (const path of ["/mcp", "/mcp/recall"]) {
    core.api.app.all(path, async ({ method, body }, reply) => {
      if (method !== "POST") {
        const error = { code: -32_000, message: "This server takes only POST." };
        return reply.status(405).header("allow", "POST").send({ jsonrpc: "2.0", error, id: null });
      }
      const { answerMcp } = await import("./server.ts");
      const headers = { accept: "application/json, text/event-stream", "content-type": "application/json" };
      const management = path === "/mcp" ? createClient({ url: core.url }) : undefined;
      return answerMcp(new Request(core.url + path, { method, headers }), body ?? null, ledger, management);
    });
  }
}
