import { join } from "node:path";
import { parseArgs } from "node:util";
import { attempt, uniqBy } from "es-toolkit";
import { MCP_SERVER } from "../../prompt/notes.ts";
import { faultOf } from "../agent-error.ts";
import type { Edit } from "../config/undo.ts";
import type { Connector, Env, Launch, RunSetup, Setup } from "../connector.ts";
import { caughtByProxy, exemptsLoopback, hasProxy } from "../web-proxy.ts";
import { type BaseUrl, baseUrlOf, configFile, configPath, profileFile, profileFiles } from "./providers.ts";

/** Its variables outrank the shell's. */
const envFile = (env: Env) => join(configPath(env), ".env");

function recallEdits({ env, mcpUrl, approveRecall }: Setup): Edit[] {
  const [file, server] = [configFile(env), ["mcp_servers", MCP_SERVER]];
  return [
    // Codex saves its approvals under the server, and does not start if one has no URL.
    { file, path: [...server, "url"], value: mcpUrl, vital: true },
    ...(approveRecall ? [{ file, path: [...server, "default_tools_approval_mode"], value: "approve" }] : []),
  ];
}

/** The profile and the settings that the user's own arguments choose. */
function choicesOf({ env, args }: RunSetup) {
  const text = { type: "string" } as const;
  const options = {
    profile: { ...text, short: "p" },
    config: { ...text, short: "c", multiple: true },
    "local-provider": text,
  } as const;
  const { values } = parseArgs({ args, options, strict: false });
  const pairs = (values.config ?? []).map((pair) =>
    String(pair)
      .split("=", 2)
      .map((half) => half.trim().replace(/^["']|["']$/g, "")),
  );
  const overrides: Record<string, string> = Object.fromEntries(pairs);
  const local = values.oss ? String(values["local-provider"] ?? "ollama") : undefined;
  const profile = typeof values.profile === "string" ? profileFile(env, values.profile) : undefined;
  return { profile, provider: local ?? overrides.model_provider, overridden: Object.keys(overrides) };
}

/** Codex takes a base URL only as an argument, which other accounts can read, so the secret goes in a header. */
function secretHeader({ env, secret }: RunSetup, provider: string): { env: Env; path: string[]; value: string } {
  if (provider !== "openai") {
    const path = ["model_providers", provider, "env_http_headers", "x-pith-secret"];
    return { env: { PITH_SECRET: secret }, path, value: "PITH_SECRET" };
  }
  // The built-in provider's headers are fixed. The gateway takes the secret out of this one, and commands never see it.
  const own = env.OPENAI_PROJECT ?? "";
  const path = ["shell_environment_policy", "set", "OPENAI_PROJECT"];
  return { env: { OPENAI_PROJECT: `${own} ${secret}`.trim() }, path, value: own };
}

function launch(setup: RunSetup): Launch {
  const { profile, provider, overridden } = choicesOf(setup);
  const [error, baseUrl] = attempt(() => baseUrlOf(setup, profile, provider));
  if (!baseUrl) return { env: {}, faults: [faultOf(error)] };
  const key = baseUrl.path.join(".");
  if (overridden.some((own) => `${key}.`.startsWith(`${own}.`))) {
    return {
      env: {},
      faults: [{ problem: `Your -c for ${key} takes Codex past Pith.`, remedy: "Move it to Codex's settings." }],
    };
  }
  const inFile = (name: string) => setup.peek(envFile(setup.env), name);
  if ((setup.proxied || hasProxy(inFile)) && !exemptsLoopback(inFile("NO_PROXY") ?? "*")) {
    throw caughtByProxy("Codex", envFile(setup.env), ", or run `pith connect codex`");
  }
  const header = secretHeader(setup, baseUrl.provider);
  const keys = [
    { path: baseUrl.path, value: `${setup.openRoute("openai", baseUrl.previous)}/v1` },
    header,
    ...recallEdits(setup),
  ];
  return {
    env: header.env,
    variables: (name) => (name === "no_proxy" ? inFile(name) : undefined),
    args: keys.flatMap(({ path, value }) => ["-c", `${path.join(".")}=${JSON.stringify(value)}`]),
  };
}

export const codex: Connector = {
  costs: [
    "Codex uses HTTP in place of its WebSocket, and logs one error line about that at each start.",
    "With a ChatGPT login, your workspace's routing does not apply. Do not connect if you rely on its data residency.",
  ],
  configPath,

  plan(setup) {
    const main = baseUrlOf(setup);
    const profiles = profileFiles(setup.env).map((file) => attempt<BaseUrl, Error>(() => baseUrlOf(setup, file)));
    const baseUrls = uniqBy(
      [main, ...profiles.flatMap(([, url]) => url ?? [])],
      ({ file, provider }) => `${file}\n${provider}`,
    );
    const edits = baseUrls.map(({ file, path, previous }) => ({
      file,
      path,
      value: `${setup.route("openai", previous)}/v1`,
    }));
    return {
      edits: [...edits, ...recallEdits(setup)],
      faults: profiles.flatMap(([error]) => (error ? faultOf(error) : [])),
    };
  },

  exemptLoopback({ env, read, exemptions }) {
    const file = envFile(env);
    return Object.entries(exemptions((name) => read(file, name))).map(([name, value]) => ({
      file,
      path: [name],
      value,
    }));
  },

  launch,
};
