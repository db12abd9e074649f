import { type Advisor, SKILLS_IN_XML, serverAt, serversIn, serversListedIn } from "../advisor.ts";
import { settingsFile } from "./folders.ts";

/** A long name loses its middle, and only so much of its start is sure to stay. */
const KEPT_START = 30;

const prefixOf = (server: string) =>
  `mcp_${server.replace(/^mcp_/, "").replace(/[^\w.:-]/g, "_")}_`.slice(0, KEPT_START);

/** It has no `features`: those of its own tools that it could spare are small. */
export const geminiCli: Advisor = {
  instructionFiles: /--- Context from: (?<name>[^\n]{1,1024}) ---\n(?<text>.*?)(?=\n--- End of Context from: |$)/gs,
  skills: SKILLS_IN_XML,

  servers(setup, tools) {
    const file = settingsFile(setup.env);
    const own = serversListedIn(setup, file).map((name) =>
      serverAt(name, prefixOf(name), [{ file, path: ["mcp", "excluded"], value: name, append: true }]),
    );
    const others = tools.filter((tool) => !own.some(({ owns }) => owns(tool)));
    return [...own, ...serversIn(others, /^mcp_([^_]+)_/).map((name) => serverAt(name, prefixOf(name)))];
  },
};
