import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { partition, uniqBy } from "es-toolkit";
import type { Fault, Shell } from "../../../shared/api/agents.ts";
import { MCP_SERVER } from "../../prompt/notes.ts";
import { ConfigDocument } from "../config/document.ts";
import { readConfig, writeConfig } from "../config/files.ts";
import { type Edit, putBack } from "../config/undo.ts";
import { type Connector, runThere, type Setup } from "../connector.ts";
import { planWith } from "../own-providers.ts";
import { caughtByProxy, exemptsLoopback, hasProxy, LOOPBACK } from "../web-proxy.ts";
import { CACHING_URL, type Endpoint, endpointsOf, type Routed, routeEndpoints } from "./endpoints.ts";
import {
  configPath,
  defaultsFile,
  envFile,
  projectFile,
  type Settings,
  settingsFile,
  settingsIn,
  systemFile,
} from "./settings.ts";

const SERVER = ["mcpServers", MCP_SERVER];
const CHOSEN_URL = ["model", "baseUrl"];
const SECRET_BY_NAME = "$PITH_SECRET";
const NO_PROVIDER = { problem: "Qwen Code has no provider yet.", remedy: "Choose one with /auth in Qwen Code." };

/** A tool that is not always loaded takes a search to find, and goes by another name. */
const recallServer = ({ mcpUrl, approveRecall }: Setup) => ({
  httpUrl: mcpUrl,
  alwaysLoadTools: true,
  ...(approveRecall && { trust: true }),
});

const urlKeys = (routed: Routed[]) =>
  routed.flatMap(({ entry, value }) => (entry ? { path: ["modelProviders", ...entry, "baseUrl"], value } : []));

/** Of several models with one id, the chosen one is known by its base URL. */
function chosenUrlKey({ setting, expand }: Settings, routed: Routed[]): Omit<Edit, "file">[] {
  const chosen = routed.find(({ entry, url }) => entry && url === expand(setting(...CHOSEN_URL).value));
  return chosen ? [{ path: CHOSEN_URL, value: chosen.value }] : [];
}

function variablesOf(routed: Routed[], cachingUrl?: string): Record<string, string> {
  const urls = routed.flatMap(({ entry, variable, value }) => (entry ? [] : [[variable, value]]));
  return { ...Object.fromEntries(urls), ...(cachingUrl && { [CACHING_URL]: cachingUrl }) };
}

/** What outranks the files that Pith edits, if anything does. */
function outranking({ env, leadsToPith }: Setup, { entry, file, variable, url }: Endpoint): Fault | undefined {
  if (entry && file !== settingsFile(env)) {
    return { problem: `The models in ${file} take Qwen Code past Pith.`, remedy: "Use `pith run -- qwen`." };
  }
  const inShell =
    (!entry && env[variable] && !leadsToPith(env[variable]) && variable) || (env[CACHING_URL] === url && CACHING_URL);
  if (!inShell) return undefined;
  return {
    problem: `${inShell} is set, and outranks Qwen Code's own files.`,
    remedy: `Move it to ${envFile(env)} and connect again, or use \`pith run -- qwen\`.`,
  };
}

/** Its /model and /auth save what they see, and that was the run's copy. */
function forgetRun(file: string, routed: Routed[], secret: string): void {
  const text = readConfig(file);
  if (!text || !routed.some(({ value }) => text.includes(value))) return;
  const document = new ConfigDocument(file, text);
  for (const { value, written } of routed) putBack(document, value, written);
  for (const header of [SECRET_BY_NAME, secret]) putBack(document, header, undefined);
  writeConfig(file, document.text);
}

export const qwenCode: Connector = {
  costs: [
    "Only the models shown go through Pith. After adding another to Qwen Code, connect it again.",
    "Qwen Code no longer sees the provider's host, so a thinking effort that only that host takes may be left out.",
  ],
  configPath,

  plan(setup) {
    const { env } = setup;
    const settings = settingsIn(setup);
    const { endpoints, faults } = endpointsOf(settings);
    const [outranked, own] = partition(endpoints, (endpoint) => Boolean(outranking(setup, endpoint)));
    const { routed, cachingUrl, faults: direct } = routeEndpoints(setup.route, own, settings);
    const file = settingsFile(env);
    const urls = [
      ...[...urlKeys(routed), ...chosenUrlKey(settings, routed)].map((key) => ({ file, ...key })),
      ...Object.entries(variablesOf(routed, cachingUrl)).map(([name, value]) => ({
        file: envFile(env),
        path: [name],
        value,
      })),
    ];
    // Qwen Code adds this key to a file that lacks it, and the file would then outlive a disconnect.
    const version = setup.exists(file) ? [] : [{ file, path: ["$version"], value: 4 }];
    const all = [...faults, ...outranked.flatMap((endpoint) => outranking(setup, endpoint) ?? []), ...direct];
    const others = [...version, { file, path: SERVER, value: recallServer(setup) }];
    return planWith(
      urls,
      others,
      uniqBy(all, ({ problem }) => problem),
      NO_PROVIDER,
    );
  },

  // The shell outranks its files, and the lower-case name the other.
  exemptLoopback(setup) {
    const { setting, variable } = settingsIn(setup);
    const own = (name: string) => variable(name).file && variable(name).value;
    const ownProxy = hasProxy(own) || setting("proxy").value;
    const isCaught = ({ proxied, no_proxy }: Shell) => (proxied || ownProxy) && !exemptsLoopback(no_proxy ?? "*");
    if (setup.shells.some(isCaught))
      throw caughtByProxy("Qwen Code", "your shell", ", in both of its spellings, or use `pith run -- qwen`");
    const needed = setup.exemptions(own);
    const value = needed.no_proxy ?? needed.NO_PROXY;
    // Where no list is known, one that a shell has must not be hidden.
    const name = value === LOOPBACK.join(",") ? "NO_PROXY" : "no_proxy";
    return value ? [{ file: envFile(setup.env), path: [name], value }] : [];
  },

  bypassesIn(setup, folder) {
    const settings = settingsIn(setup, folder);
    return endpointsOf(settings)
      .endpoints.filter(({ file = "", url }) => settings.projectFiles.includes(file) && !setup.leadsToPith(url))
      .map(({ file }) => runThere("qwen-code", `A base URL in ${file} takes Qwen Code past Pith.`));
  },

  // Only the system's settings outrank a list of models, so the run gets a copy of those with the lists added.
  launch(setup) {
    const { env, route, openRoute, secret } = setup;
    const settings = settingsIn(setup, setup.folder);
    const { endpoints, faults } = endpointsOf(settings);
    // Qwen Code saves a listed model's base URL when that is chosen, so there the secret goes in a header.
    const listed = endpoints.some(({ entry, selected }) => entry && selected);
    const { routed, cachingUrl, faults: direct } = routeEndpoints(listed ? openRoute : route, endpoints, settings);
    faults.push(...direct);
    if (!routed.length) return { env: {}, faults: faults.length ? faults : [NO_PROVIDER] };
    const system = new ConfigDocument(systemFile(env), setup.textOf(systemFile(env)));
    for (const { entry } of routed) {
      if (!entry) continue;
      const list = ["modelProviders", entry[0]];
      if (!system.get(list)) system.set(list, settings.setting(...list).value);
      system.set([...list, entry[1], "generationConfig", "customHeaders", "x-pith-secret"], SECRET_BY_NAME);
    }
    for (const { path, value } of [...urlKeys(routed), ...chosenUrlKey(settings, routed)]) system.set(path, value);
    system.set(SERVER, recallServer(setup));
    return {
      env: {
        ...variablesOf(routed, cachingUrl),
        PITH_SECRET: secret,
        QWEN_CODE_SYSTEM_DEFAULTS_PATH: defaultsFile(env),
      },
      variables: (name) => settings.variable(name).value,
      faults,
      prepare(folder) {
        const copy = join(folder, "settings.json");
        writeFileSync(copy, system.text);
        return { env: { QWEN_CODE_SYSTEM_SETTINGS_PATH: copy } };
      },
      finish() {
        for (const file of [settingsFile(env), projectFile(setup.folder)]) forgetRun(file, routed, secret);
      },
    };
  },
};
