import { uniq } from "es-toolkit";
import { asObject } from "../../dialects/json.ts";
import { type Advisor, longestFirst, SKILLS_IN_XML, serverAt } from "../advisor.ts";
import { configFiles, projectFiles } from "./connector.ts";

/** It has no `features`: its system prompt tells the model to use each of its own tools. */
export const opencode: Advisor = {
  instructionFiles:
    /(?<=\n)Instructions from: (?<name>[^\n]{1,1024})\n(?<text>.*?)(?=\nInstructions from: |\nSkills provide specialized|$)/gs,
  skills: SKILLS_IN_XML,

  // Nothing in a tool's name marks it as a server's, so only the settings can tell.
  servers(setup, _tools, projects) {
    const namesIn = (file: string) => Object.keys(asObject(setup.peek(file, "mcp")));
    const own = configFiles(setup);
    const files = [...own, ...projects.flatMap((folder) => projectFiles(setup, folder))];
    return longestFirst(uniq(files.flatMap(namesIn))).map((name) => {
      const file = own.find((one) => namesIn(one).includes(name));
      const edits = file ? [{ file, path: ["mcp", name, "enabled"], value: false }] : [];
      return serverAt(name, `${name.replace(/[^\w-]/g, "_")}_`, edits);
    });
  },
};
