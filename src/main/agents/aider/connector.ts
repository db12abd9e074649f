import { join } from "node:path";
import { type Connector, type Env, homeOf, overriddenBy, type Setup } from "../connector.ts";

const OPENAI_BASE = "openai-api-base";

const configPath = (env: Env) => join(homeOf(env), ".aider.conf.yml");

/** Aider's `set-env` outranks its .env, which outranks the shell. */
function variable({ env, read }: Setup, name: string): unknown {
  const assignments = [read(configPath(env), "set-env")].flat().map(String);
  const assigned = assignments.findLast((entry) => entry.startsWith(`${name}=`))?.slice(name.length + 1);
  return assigned ?? read(join(homeOf(env), ".env"), name) ?? env[name];
}

function baseUrls(setup: Setup) {
  const { env, read, route } = setup;
  const anthropic = variable(setup, "ANTHROPIC_API_BASE") ?? variable(setup, "ANTHROPIC_BASE_URL");
  const openai =
    variable(setup, "OPENAI_BASE_URL") ??
    variable(setup, "AIDER_OPENAI_API_BASE") ??
    read(configPath(env), OPENAI_BASE) ??
    variable(setup, "OPENAI_API_BASE");
  // OPENAI_BASE_URL outranks every other way to name that address.
  return [
    `ANTHROPIC_API_BASE=${route("anthropic", anthropic && String(anthropic).replace(/\/v1\/messages$/, ""))}`,
    `OPENAI_BASE_URL=${route("openai", openai)}/v1`,
  ];
}

export const aider: Connector = {
  costs: [
    "Only Anthropic and OpenAI-compatible models go through Pith.",
    "Aider has no MCP client, so it cannot recall text that was left out.",
  ],
  lacksRecall: true,
  configPath,
  plan: (setup) => ({
    edits: baseUrls(setup).map((value) => ({ file: configPath(setup.env), path: ["set-env"], value, append: true })),
    faults: setup.env.AIDER_SET_ENV ? [overriddenBy("AIDER_SET_ENV", "aider")] : [],
  }),
  launch(setup) {
    // The flag replaces the file's list, so the user's own entries are repeated.
    const own = [setup.read(configPath(setup.env), "set-env") ?? []].flat();
    return { env: {}, args: [...own, ...baseUrls(setup)].map((assignment) => `--set-env=${assignment}`) };
  },
};
