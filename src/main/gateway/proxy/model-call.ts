import type { IncomingHttpHeaders } from "node:http";
import type { JsonBody } from "../../dialects/body-parser.ts";
import { asString } from "../../dialects/json.ts";
import { applyEdits, type Edit, escaped } from "../../dialects/splice.ts";
import { foreignSearch } from "../../routing/credentials.ts";
import type { Target } from "../../routing/router.ts";
import type { UpstreamCall } from "../../routing/upstream.ts";
import { type Address, urlAt } from "./address.ts";

/** A request as it came. */
export interface Incoming {
  method: string;
  address: Address;
  headers: IncomingHttpHeaders;
  raw: Buffer;
  json?: JsonBody;
  /** The encoded body holds Pith's secret, so only the decoded bytes may be sent. */
  blanked?: boolean;
  signal: AbortSignal;
}

/** Gemini names the model in the path. */
const MODEL_IN_PATH = /(?<=\/models\/).+(?=:\w+$)/;
const MAX_MODEL_CHARS = 200;

export function modelOf({ address, json }: Incoming): string {
  const inPath = address.family === "gemini" ? MODEL_IN_PATH.exec(address.pathname)?.[0] : undefined;
  const model = inPath ? new URLSearchParams(`m=${inPath}`).get("m") : asString(json?.value.model);
  return (model ?? "").slice(0, MAX_MODEL_CHARS);
}

/** The request for one target. Where nothing changes, it is the client's own bytes. */
export function callTo(target: Target, incoming: Incoming, revision: readonly Edit[] = []): UpstreamCall {
  const { method, raw, json, signal } = incoming;
  let { address } = incoming;
  const edits = [...revision];
  if (target.model !== undefined) {
    const { model } = target;
    if (typeof json?.value.model === "string") edits.push({ path: ["model"], inside: Buffer.from(escaped(model)) });
    else address = { ...address, pathname: address.pathname.replace(MODEL_IN_PATH, () => encodeURI(model)) };
  }
  if (target.foreign) address = { ...address, search: foreignSearch(address.search) };
  const call = { method, url: urlAt(target.baseUrl, address), signal };
  if (!json || !(edits.length || incoming.blanked))
    return { ...call, headers: target.headers, body: raw.length ? raw : undefined };
  const { "content-encoding": _encoding, ...headers } = target.headers;
  return { ...call, headers, body: applyEdits(json.bytes, edits, json.layout) };
}
