import { asObject, asString } from "../../dialects/json.ts";
import { type Advisor, serverAt, serversIn } from "../advisor.ts";
import { configFile } from "./providers.ts";

const FEATURES = [
  { name: "multi_agent", namespace: "multi_agent_v1", loses: "subagents" },
  { name: "goals", namespace: "goals", loses: "/goal" },
];

const inToolNames = (server: string) => server.replace(/\W/g, "_");

export const codex: Advisor = {
  instructionFiles: /^# (?<name>\S+\.md) instructions[^\n]*\n\n<INSTRUCTIONS>(?<text>.*)/gs,
  skills: {
    list: /### Available skills\n.*?(?=\n#|<\/skills_instructions>|$)/s,
    entry: /\n- (?<name>[\w.:-]+?): [^\n]*/g,
  },

  // In code mode, a script calls the tools.
  calledIn: ({ name, input }) =>
    name === "exec" ? (asString(input).match(/\b(?:mcp|goals|multi_agent_v1)__\w+/g) ?? []) : [],

  features: ({ env }) =>
    FEATURES.map(({ name, namespace, loses }) => ({
      ...serverAt(name, `${namespace}__`, [{ file: configFile(env), path: ["features", name], value: false }]),
      loses,
    })),

  servers({ env, peek }, tools) {
    const file = configFile(env);
    const defined = Object.keys(asObject(peek(file, "mcp_servers")));
    return serversIn(tools).map((seen) => {
      const [name, namesake] = defined.filter((server) => inToolNames(server) === seen);
      // With this key alone in a server's table, Codex would not start.
      const edits = name && !namesake ? [{ file, path: ["mcp_servers", name, "enabled"], value: false }] : [];
      return serverAt(name ?? seen, `mcp__${seen}__`, edits);
    });
  },
};
