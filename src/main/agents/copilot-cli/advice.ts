import { join } from "node:path";
import { uniq } from "es-toolkit";
import { type Advisor, longestFirst, SKILLS_IN_XML, serverAt, serversListedIn } from "../advisor.ts";
import { copilotCli as connector } from "./connector.ts";

const BUILT_IN = "github-mcp-server";
const PROJECT_FILES = [".mcp.json", ".github/mcp.json"];

/** It sends instruction files without their names, and has no setting for its own tools. */
export const copilotCli: Advisor = {
  skills: SKILLS_IN_XML,

  // Nothing in a tool's name marks where its server's ends, so only the settings can tell.
  servers(setup, _tools, projects) {
    const namesIn = (file: string) => serversListedIn(setup, file);
    const home = connector.configPath(setup.env);
    const own = namesIn(join(home, "mcp-config.json"));
    const others = projects.flatMap((folder) => PROJECT_FILES.flatMap((file) => namesIn(join(folder, file))));
    return longestFirst(uniq([...own, ...others, BUILT_IN])).map((name) => {
      const edit = { file: join(home, "settings.json"), path: ["disabledMcpServers"], value: name, append: true };
      return serverAt(name, `${name.replace(/\W/g, "-")}-`, own.includes(name) ? [edit] : []);
    });
  },
};
