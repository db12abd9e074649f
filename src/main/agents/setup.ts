import { statSync } from "node:fs";
import { attempt, memoize } from "es-toolkit";
import type { Shell } from "../../shared/api/agents.ts";
import { upstreamUrlSchema } from "../../shared/settings/gateway.ts";
import { gatewayUrl, readSecret, readToken } from "../data-dir.ts";
import type { Family } from "../dialects/dialect.ts";
import { isOwnAddress } from "../own-address.ts";
import { isAgentUrl } from "./address.ts";
import { AgentError } from "./agent-error.ts";
import { ConfigDocument } from "./config/document.ts";
import { readConfig } from "./config/files.ts";
import { type FileUndo, undoEdits } from "./config/undo.ts";
import type { Env, Setup } from "./connector.ts";
import { exemptionsFor } from "./web-proxy.ts";

/** The gateway that an agent is pointed at. */
export const targetAt = (dataDir: string, port: number) => ({
  port,
  url: gatewayUrl(port),
  token: readToken(dataDir) ?? "",
  secret: readSecret(dataDir) ?? "",
});
export type Target = ReturnType<typeof targetAt>;

export interface Sources {
  env: Env;
  target: Target;
  approveRecall: boolean;
  statusLine?: boolean;
  /** Pith's keys that are in the files now. */
  applied: readonly FileUndo[];
  /** The shells that the agent may be started from. */
  shells: Shell[];
}

type BaseUrl = (family: Family, upstream: string | undefined, anyApi?: boolean) => string;

function upstreamOf(previous: unknown, target: Target): string | undefined {
  if (!previous || isAgentUrl(previous)) return undefined;
  const url = upstreamUrlSchema.safeParse(previous).data;
  if (url) return isOwnAddress(url, target.port) ? undefined : url;
  throw new AgentError(
    `The agent's base URL ${JSON.stringify(previous)} is not an http or https URL.`,
    "Correct or remove it, and try again.",
  );
}

/** A project's .env may be a folder, or a pipe that would never answer. */
const documentOnDisk = (file: string) =>
  attempt(() =>
    statSync(file, { throwIfNoEntry: false })?.isFile() ? new ConfigDocument(file, readConfig(file)) : null,
  )[1];

export function createSetup({ env, target, approveRecall, applied, shells }: Sources, baseUrl: BaseUrl): Setup {
  const textOf = memoize((file: string) => {
    const undo = applied.find((entry) => entry.file === file);
    return undo ? undoEdits(undo, readConfig(file)) : readConfig(file);
  });
  const documentOf = memoize((file: string) => new ConfigDocument(file, textOf(file)));
  const onDisk = memoize(documentOnDisk);
  return {
    env,
    approveRecall,
    port: target.port,
    mcpUrl: `${target.url}/mcp/recall`,
    exists: (file) => textOf(file) !== undefined,
    textOf,
    read: (file, ...path) => documentOf(file).get(path),
    route: (family, previous, anyApi) => baseUrl(family, upstreamOf(previous, target), anyApi),
    peek: (file, ...path) => onDisk(file)?.get(path),
    leadsToPith: (url) => isAgentUrl(url) || (URL.canParse(String(url)) && isOwnAddress(String(url), target.port)),
    shells,
    proxied: shells.some(({ proxied }) => proxied),
    exemptions: (own) => exemptionsFor(shells, own),
  };
}
