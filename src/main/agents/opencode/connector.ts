import { join } from "node:path";
import { asObject } from "../../dialects/json.ts";
import { MCP_SERVER, RECALL_TOOL } from "../../prompt/notes.ts";
import { ConfigDocument } from "../config/document.ts";
import {
  type Connector,
  type Env,
  homeOf,
  overriddenBy,
  repositoryOf,
  runThere,
  type Setup,
  upFrom,
} from "../connector.ts";
import { EXEMPTING_SCRIPT } from "../web-proxy.ts";
import { baseUrlPath, baseUrls, type Read } from "./providers.ts";

const INLINE_CONFIG = "OPENCODE_CONFIG_CONTENT";
const LOOPBACK_PLUGIN = `${EXEMPTING_SCRIPT}export const PithLoopback = async () => ({});\n`;

const configPath = (env: Env) => join(env.XDG_CONFIG_HOME || join(homeOf(env), ".config"), "opencode");
const inFolder = (folder?: string) =>
  folder ? ["opencode.jsonc", "opencode.json"].map((name) => join(folder, name)) : [];

/** The user's config files that exist, the one that outranks the others first. */
export function configFiles({ env, exists }: Setup): string[] {
  const custom = [...inFolder(env.OPENCODE_CONFIG_DIR), ...(env.OPENCODE_CONFIG ? [env.OPENCODE_CONFIG] : [])];
  return [...custom, ...inFolder(configPath(env)), join(configPath(env), "config.json")].filter(exists);
}

/** Where a project's config may be, in the same order. These outrank the user's. */
export function projectFiles(setup: Setup, folder: string): string[] {
  if (setup.env.OPENCODE_DISABLE_PROJECT_CONFIG) return [];
  const above = upFrom(folder);
  const folders = above.slice(0, above.indexOf(repositoryOf(folder) ?? "") + 1 || undefined);
  const own = configFiles(setup);
  return [...folders.map((one) => join(one, ".opencode")), ...folders]
    .flatMap(inFolder)
    .filter((file) => !own.includes(file));
}

function keysToSet(setup: Setup, configs: Read[]) {
  const { keys, faults } = baseUrls(setup, configs);
  keys.push({ path: ["mcp", MCP_SERVER], value: { type: "remote", url: setup.mcpUrl } });
  // A single word, such as "ask", leaves no room for a rule.
  if (setup.approveRecall && configs.every((config) => typeof config("permission") !== "string")) {
    keys.push({ path: ["permission", `${MCP_SERVER}_${RECALL_TOOL}`], value: "allow" });
  }
  return { keys, faults };
}

const readers = (setup: Setup): Read[] => configFiles(setup).map((file) => setup.read.bind(null, file));

export const opencode: Connector = {
  costs: ["Only the providers shown go through Pith. After adding another to OpenCode, connect it again."],
  configPath,

  plan(setup) {
    const [existing] = configFiles(setup);
    const file = existing ?? join(configPath(setup.env), "opencode.json");
    const { keys, faults } = keysToSet(setup, readers(setup));
    // OpenCode adds this key to a file that lacks it, and the file would then outlive a disconnect.
    if (!existing) keys.unshift({ path: ["$schema"], value: "https://opencode.ai/config.json" });
    if (setup.env[INLINE_CONFIG]?.includes("baseURL")) faults.push(overriddenBy(INLINE_CONFIG, "opencode"));
    return { edits: keys.map((key) => ({ file, ...key })), faults };
  },

  // With any plugin, OpenCode waits at its start for a package to be installed, so this one is added only if needed.
  exemptLoopback: ({ env, proxied, exemptions }) =>
    proxied && Object.keys(exemptions()).length
      ? [{ file: join(configPath(env), "plugins/pith-loopback.js"), path: ["script"], value: LOOPBACK_PLUGIN }]
      : [],

  bypassesIn: (setup, folder) =>
    projectFiles(setup, folder).flatMap((file) =>
      Object.keys(asObject(setup.peek(file, "provider"))).flatMap((id) => {
        const url = setup.peek(file, ...baseUrlPath(id));
        if (!url || setup.leadsToPith(url)) return [];
        return runThere("opencode", `The base URL of "${id}" in ${file} takes OpenCode past Pith.`);
      }),
    ),

  launch(setup) {
    const inline = new ConfigDocument(`${INLINE_CONFIG}.json`, setup.env[INLINE_CONFIG]);
    const project = projectFiles(setup, setup.folder).map((file): Read => setup.peek.bind(null, file));
    const { keys, faults } = keysToSet(setup, [(...path) => inline.get(path), ...project, ...readers(setup)]);
    for (const { path, value } of keys) inline.set(path, value);
    return { env: { [INLINE_CONFIG]: inline.text }, faults };
  },
};
