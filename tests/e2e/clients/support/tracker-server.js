// An MCP server over stdio, of the size of a common one: two dozen tools for an issue tracker.
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";

const server = new McpServer({ name: "tracker", version: "1.0.0" });
for (const thing of ["issue", "comment", "label", "milestone", "release", "review"]) {
  for (const verb of ["list", "get", "create", "update"]) {
    const inputSchema = {
      owner: z.string().describe("The account or organisation that owns the project"),
      project: z.string().describe("The project's name, without its owner"),
      number: z.number().optional().describe(`The number of the ${thing}, as its page shows it`),
      title: z.string().optional().describe(`One line that says what the ${thing} is about`),
      body: z.string().optional().describe(`The text of the ${thing}, in Markdown`),
      state: z.enum(["open", "closed", "all"]).optional().describe("Which states to take in; open by default"),
      page: z.number().optional().describe("The page of results, from 1, with 30 results to a page"),
    };
    const description = `Use this to ${verb} a project's ${thing} in the tracker, with its author, state and dates.`;
    server.registerTool(`${verb}_${thing}`, { description, inputSchema }, () => ({
      content: [{ type: "text", text: "Nothing was found." }],
    }));
  }
}
await server.connect(new StdioServerTransport());
