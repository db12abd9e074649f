// Claude Code starts this after every message, so it imports no library that takes time to load.
import { once } from "node:events";
import { get } from "node:http";
import { json } from "node:stream/consumers";
import { parseArgs } from "node:util";
import type { SessionSummary } from "../../../shared/api/sessions.ts";
import { lastPort } from "../../last-port.ts";
import { defaultDataDir } from "../../paths.ts";
import { lineOf } from "./line.ts";

const PATIENCE_MS = 1000;

interface Place {
  port?: number;
  dataDir?: string;
}

async function statusLine({ port, dataDir }: Place): Promise<string> {
  const { session_id: id } = (await json(process.stdin)) as { session_id?: unknown };
  if (!id || typeof id !== "string") return "";
  const path = `/api/sessions/${encodeURIComponent(id)}`;
  const asking = get({ host: "127.0.0.1", port: port || lastPort(dataDir || defaultDataDir()), path, agent: false });
  const [response] = await once(asking, "response");
  return response.statusCode === 200 ? `${lineOf((await json(response)) as SessionSummary, Date.now())}\n` : "";
}

/** Whatever goes wrong, it prints nothing and ends soon: an error has no place under the user's prompt. */
export async function printStatusLine(place: Place): Promise<void> {
  const exit = () => process.exit(0);
  setTimeout(exit, PATIENCE_MS);
  process.on("uncaughtException", exit);
  process.stdout.write(await statusLine(place).catch(() => ""), exit);
}

/** Undefined for arguments that the full command line must explain or refuse. */
export function placeIn(args: string[]): Place | undefined {
  try {
    const { values } = parseArgs({ args, options: { port: { type: "string" }, "data-dir": { type: "string" } } });
    const port = Number(values.port ?? process.env.PITH_PORT ?? 0);
    return Number.isInteger(port) ? { port, dataDir: values["data-dir"] } : undefined;
  } catch {
    return undefined;
  }
}
