import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js";
import { z } from "zod";
import { selectLines } from "../../../ledger/excerpts.ts";
import type { Ledger } from "../../../ledger/ledger.ts";
import { RECALL_TOOL } from "../../../prompt/notes.ts";
import { VERSION } from "../../../version.ts";
import { addManagementTools, type Management } from "./management-tools.ts";

const line = z.int().min(1).optional();

function addRecall(server: McpServer, ledger: Ledger): void {
  const definition = {
    description:
      "Returns the exact original of a result that a [pith: …] marker shortened. Give the marker's id, and optionally a range of lines or a text to search for.",
    inputSchema: { id: z.string(), start_line: line, end_line: line, search: z.string().optional() },
    // Codex calls a tool unasked only if it is read-only, and Claude Code hides one that is not always loaded.
    annotations: { readOnlyHint: true, idempotentHint: true, openWorldHint: false },
    _meta: { "anthropic/alwaysLoad": true },
  };
  server.registerTool(RECALL_TOOL, definition, ({ id, start_line: startLine, end_line: endLine, search }) => {
    const original = ledger.originals.recall(id.trim().replace(/^id=/, ""));
    if (original === undefined) {
      throw new Error(
        "Pith holds no text with this id. If its data was erased, try again next turn: it gets the originals back with the conversation's next request.",
      );
    }
    return { content: [{ type: "text", text: selectLines(original, { startLine, endLine, search }) }] };
  });
}

/** Answers one MCP request. No session is kept, so a restart of the gateway disconnects no client. */
export async function answerMcp(request: Request, parsedBody: unknown, ledger: Ledger, management?: Management) {
  const server = new McpServer({ name: "pith", version: VERSION });
  addRecall(server, ledger);
  if (management) addManagementTools(server, management);
  const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
  await server.connect(transport);
  try {
    return await transport.handleRequest(request, { parsedBody });
  } finally {
    await server.close();
  }
}
