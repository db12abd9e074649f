import { type Advisor, ANY_AGENT, mcpToolsIn, serverAt, serversListedIn } from "../advisor.ts";
import { fileOf } from "./providers.ts";

/** It has no `features`: its own few tools are all needed. */
export const pi: Advisor = {
  ...ANY_AGENT,
  instructionFiles:
    /<project_instructions path="(?<name>[^\n]{1,1024})">\n(?<text>.*?)(?=<\/project_instructions>|$)/gs,
  calledIn: mcpToolsIn("codemode"),

  servers(setup, tools, projects) {
    const file = fileOf(setup.env, "mcp.json");
    const own = serversListedIn(setup, file).map((name) =>
      serverAt(name, `mcp__${name.replace(/\W/g, "_")}__`, [
        { file, path: ["mcpServers", name, "enabled"], value: false },
      ]),
    );
    return [...own, ...ANY_AGENT.servers(setup, tools, projects)];
  },
};
