import { existsSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import { upstreamUrlSchema } from "../../shared/settings/gateway.ts";
import { type FoundGateway, findGateway } from "../data-dir.ts";
import { defaultDataDir } from "../paths.ts";
import { EXIT, ExitError } from "./output.ts";

export interface GatewayFlags {
  port?: number;
  dataDir: string;
}

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError("A port is a number up to 65535.");
  return Number(text);
}

export function parseCount(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError("It must be a whole number above 0.");
  return Number(text);
}

export function parseUrl(text: string): string {
  const url = upstreamUrlSchema.safeParse(text).data;
  if (!url) throw new InvalidArgumentError("It must be an http or https URL.");
  return url;
}

/** A folder as an agent that works in it reports it. One that is gone can still be named. */
export const projectFolder = (folder: string): string => (existsSync(folder) ? realpathSync(folder) : resolve(folder));

/** The flags that say which gateway is meant. */
export const withGatewayFlags = (command: Command): Command =>
  command
    .addOption(new Option("--port <port>", "the gateway's port (20128 at first)").env("PITH_PORT").argParser(parsePort))
    .addOption(
      new Option("--data-dir <folder>", "where settings and records are kept")
        .env("PITH_DATA_DIR")
        .default(defaultDataDir()),
    );

const urlOption = (name: string, description: string) =>
  new Option(`--${name}-url <url>`, description).env(`PITH_${name.toUpperCase()}_URL`).argParser(parseUrl);

export const withUpstreamFlags = (command: Command): Command =>
  command
    .addOption(urlOption("anthropic", "the Anthropic upstream, without /v1"))
    .addOption(urlOption("openai", "the OpenAI upstream, with /v1"))
    .addOption(urlOption("gemini", "the Gemini upstream, without a version path"));

export const NOT_RUNNING = "Pith is not running. Open the app, or run `pith serve`.";

export async function runningGateway({ dataDir, port }: GatewayFlags): Promise<FoundGateway> {
  const gateway = await findGateway(dataDir, port);
  if (!gateway) throw new ExitError(EXIT.notRunning, NOT_RUNNING);
  return gateway;
}
