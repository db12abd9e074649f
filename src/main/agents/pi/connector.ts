import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { partition } from "es-toolkit";
import { MCP_SERVER } from "../../prompt/notes.ts";
import type { Connector, Setup } from "../connector.ts";
import { goesPast, planWith } from "../own-providers.ts";
import { EXEMPTING_SCRIPT } from "../web-proxy.ts";
import { configPath, fileOf, routedProviders } from "./providers.ts";

const LOOPBACK_EXTENSION = `${EXEMPTING_SCRIPT}export default () => {};\n`;
/** These call no model, and are known only as the first argument. */
const SUBCOMMANDS = ["auth", "config", "install", "list", "mcp", "remove", "uninstall", "update"];
const NO_PROVIDER = { problem: "pi has no provider that Pith can reach.", remedy: "Add one with /login in pi." };

/** By default a server's tools are reached only from scripts, through a tool with a long description. */
const recallServer = ({ mcpUrl }: Setup) => ({ url: mcpUrl, exposure: "direct" });

const call = (method: string, ...args: unknown[]) => `  pi.${method}(...${JSON.stringify(args)});\n`;

export const pi: Connector = {
  costs: [
    "Only the providers shown go through Pith. After adding another to pi, connect it again.",
    "pi sends Anthropic the whole conversation each time, in place of a message thread.",
  ],
  recallsUnasked: true,
  configPath,

  plan(setup) {
    const providers = routedProviders(setup);
    const recall = {
      file: fileOf(setup.env, "mcp.json"),
      path: ["mcpServers", MCP_SERVER],
      value: recallServer(setup),
    };
    const faults = providers.flatMap(({ fault }) => fault ?? []);
    return planWith(
      providers.flatMap(({ edits }) => edits),
      [recall],
      faults,
      NO_PROVIDER,
    );
  },

  exemptLoopback: ({ env, peek, proxied, exemptions }) =>
    (proxied || peek(fileOf(env, "settings.json"), "httpProxy")) && Object.keys(exemptions()).length
      ? [{ file: fileOf(env, "extensions/pith-loopback.js"), path: ["script"], value: LOOPBACK_EXTENSION }]
      : [],

  launch(setup) {
    if (SUBCOMMANDS.includes(setup.args[0] ?? "")) return { env: {} };
    // An extension gives all of a provider's models one base URL.
    const [split, whole] = partition(routedProviders(setup), ({ edits }) =>
      edits.some(({ path }) => path[2] === "models"),
    );
    const calls = [
      ...whole.flatMap(({ id, edits }) => edits.map(({ value }) => call("registerProvider", id, { baseUrl: value }))),
      call("registerMcpServer", MCP_SERVER, recallServer(setup)),
    ];
    return {
      env: {},
      faults: [
        ...whole.flatMap(({ fault }) => fault ?? []),
        ...split.map(({ id }) =>
          goesPast("pi", `"${id}"`, "its models have base URLs of their own", "Use `pith connect pi`."),
        ),
      ],
      prepare(folder) {
        const extension = join(folder, "pith.js");
        writeFileSync(extension, `export default (pi) => {\n${calls.join("")}};\n`);
        return { args: ["--extension", extension] };
      },
    };
  },
};
