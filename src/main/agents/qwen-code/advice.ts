import { type Advisor, ANY_AGENT, featuresOf, mcpToolsIn, serverAt, serversListedIn } from "../advisor.ts";
import { geminiCli } from "../gemini-cli/advice.ts";
import { settingsFile } from "./settings.ts";

const FEATURES = [
  { tools: ["get_goal", "update_goal"], loses: "/goal" },
  { tools: ["notebook_edit"], loses: "editing Jupyter notebooks by the cell" },
];

export const qwenCode: Advisor = {
  ...ANY_AGENT,
  instructionFiles: geminiCli.instructionFiles,
  calledIn: mcpToolsIn("tool_call", "exec"),

  features: ({ env }) =>
    featuresOf(FEATURES, (value) => ({ file: settingsFile(env), path: ["tools", "disabled"], value, append: true })),

  servers(setup, tools, projects) {
    const file = settingsFile(setup.env);
    const own = serversListedIn(setup, file).map((name) =>
      serverAt(name, `mcp__${name.replace(/[^\w-]/g, "_")}__`, [
        { file, path: ["mcp", "excluded"], value: name, append: true },
      ]),
    );
    return [...own, ...ANY_AGENT.servers(setup, tools, projects)];
  },
};
