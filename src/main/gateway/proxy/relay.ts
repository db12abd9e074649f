import type { OutgoingHttpHeaders, ServerResponse } from "node:http";
import { finished } from "node:stream";
import type { Logger } from "pino";
import { ApiError } from "../../../shared/api/errors.ts";
import type { Family } from "../../dialects/dialect.ts";
import { errorBody } from "../../dialects/dialects.ts";
import type { UpstreamResponse } from "../../routing/upstream.ts";
import { endToEnd } from "./headers.ts";

/** Passes status, headers and bytes on as they arrive. Resolves when the body has ended or either side has gone. */
export function relay(
  { statusCode, headers, body }: UpstreamResponse,
  client: ServerResponse,
  onChunk?: (chunk: Buffer) => void,
): Promise<void> {
  client.sendDate = false;
  client.writeHead(statusCode, endToEnd(headers) as OutgoingHttpHeaders);
  // A stream's first event may be long in coming.
  if (!headers["content-length"]) client.flushHeaders();
  return new Promise((resolve) => {
    body.pipe(client);
    if (onChunk) body.on("data", onChunk);
    // A clean end would pass a cut-off answer for a whole one.
    body.on("error", () => client.destroy());
    finished(body, () => resolve());
  });
}

export function answerWith(client: ServerResponse, status: number, body: object): void {
  client.statusCode = status;
  client.setHeader("content-type", "application/json").end(JSON.stringify(body));
}

/** Answers with an error of the gateway's own, and returns its status. */
export function failWith(error: unknown, family: Family, client: ServerResponse, log: Logger): number {
  const status = error instanceof ApiError ? error.status : 500;
  if (status === 500 && !client.req.readableAborted) log.error({ err: error }, "A request failed");
  if (!client.headersSent) answerWith(client, status, errorBody(family, status, (error as Error).message));
  else if (!client.writableEnded) client.destroy();
  return status;
}
