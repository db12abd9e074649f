import { createClient } from "../../../../shared/api/client.ts";
import type { Services } from "../../services.ts";
import type { Api } from "../api.ts";

/**
 * `/mcp` has every tool. `/mcp/recall` has recall alone, and is what agents are connected to: a tool's definition is
 * paid for on every request.
 */
export function serveMcp(api: Api, { address, ledger }: Pick<Services, "address" | "ledger">): void {
  for (const path of ["/mcp", "/mcp/recall"]) {
    api.app.all(path, async ({ method, body }, reply) => {
      if (method !== "POST") {
        const error = { code: -32_000, message: "This server takes only POST." };
        return reply.status(405).header("allow", "POST").send({ jsonrpc: "2.0", error, id: null });
      }
      const { answerMcp } = await import("./server.ts");
      const headers = { accept: "application/json, text/event-stream", "content-type": "application/json" };
      const management = path === "/mcp" ? createClient({ url: address.url }) : undefined;
      return answerMcp(new Request(address.url + path, { method, headers }), body ?? null, ledger, management);
    });
  }
}
