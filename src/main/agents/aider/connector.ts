import { join } from "node:path";
import { uniq } from "es-toolkit";
import { parseJson } from "../../dialects/json.ts";
import type { Edit } from "../config/undo.ts";
import { type Connector, type Env, homeOf, overriddenBy, repositoryOf, runThere, type Setup } from "../connector.ts";

const CONFIG = ".aider.conf.yml";
const OPENAI_BASE = "openai-api-base";

const configPath = (env: Env) => join(homeOf(env), CONFIG);

/** The settings as Aider sees them, in a project if one is given. */
function settingsIn({ env, read, peek }: Setup, folder?: string) {
  const roots = folder ? uniq([folder, repositoryOf(folder) ?? folder]).filter((root) => root !== homeOf(env)) : [];
  const nearest = (name: string, key: string) =>
    roots.map((root) => peek(join(root, name), key)).find((value) => value !== undefined) ??
    read(join(homeOf(env), name), key);
  const assignments = [nearest(CONFIG, "set-env") ?? []].flat().map(String);
  /** Aider's `set-env` outranks its .env, which outranks the shell. */
  const own = (name: string) =>
    assignments.findLast((entry) => entry.startsWith(`${name}=`))?.slice(name.length + 1) ?? nearest(".env", name);
  const variable = (name: string) => own(name) ?? env[name];
  const anthropic = variable("ANTHROPIC_API_BASE") ?? variable("ANTHROPIC_BASE_URL");
  const openai =
    variable("OPENAI_BASE_URL") ??
    variable("AIDER_OPENAI_API_BASE") ??
    nearest(CONFIG, OPENAI_BASE) ??
    variable("OPENAI_API_BASE");
  return { roots, assignments, own, anthropic: anthropic && String(anthropic).replace(/\/v1\/messages$/, ""), openai };
}

/** OPENAI_BASE_URL outranks every other way to name that address. */
const baseUrls = ({ route }: Setup, { anthropic, openai }: ReturnType<typeof settingsIn>) => ({
  ANTHROPIC_API_BASE: route("anthropic", anthropic),
  OPENAI_BASE_URL: `${route("openai", openai)}/v1`,
});

const assignmentsOf = (variables: Record<string, string>) => Object.entries(variables).map((pair) => pair.join("="));

const editsOf = ({ env }: Setup, variables: Record<string, string>): Edit[] =>
  assignmentsOf(variables).map((value) => ({ file: configPath(env), path: ["set-env"], value, append: true }));

export const aider: Connector = {
  costs: [
    "Only Anthropic and OpenAI-compatible models go through Pith.",
    "Aider has no MCP client, so it cannot recall text that was left out.",
  ],
  lacksRecall: true,
  configPath,

  plan: (setup) => ({
    edits: editsOf(setup, baseUrls(setup, settingsIn(setup))),
    faults: setup.env.AIDER_SET_ENV ? [overriddenBy("AIDER_SET_ENV", "aider")] : [],
  }),

  exemptLoopback: (setup) => editsOf(setup, setup.exemptions(settingsIn(setup).own)),

  bypassesIn(setup, folder) {
    const [usual, here] = [settingsIn(setup), settingsIn(setup, folder)];
    const replacing = here.roots.map((root) => join(root, CONFIG)).find((file) => setup.peek(file, "set-env"));
    if (replacing) return [runThere("aider", `set-env in ${replacing} replaces Pith's, and takes Aider past Pith.`)];
    if (here.anthropic === usual.anthropic && here.openai === usual.openai) return [];
    return [runThere("aider", `${folder} gives Aider a base URL of its own, which Pith's setting overrides.`)];
  },

  launch(setup) {
    const settings = settingsIn(setup, setup.folder);
    const variables = { ...baseUrls(setup, settings), ...setup.exemptions(settings.own) };
    // The variable replaces the file's list, so the user's own entries are repeated.
    const given = setup.env.AIDER_SET_ENV;
    const own = given ? [parseJson(given) ?? given].flat() : settings.assignments;
    const list = JSON.stringify([...own, ...assignmentsOf(variables)]);
    return { env: { ...variables, AIDER_SET_ENV: list }, variables: settings.own };
  },
};
