import { isUtf8 } from "node:buffer";
import type { IncomingHttpHeaders } from "node:http";
import { headerOf } from "../../headers.ts";
import { SECRETS } from "../../secret.ts";

export const PLAN_HEADER = "x-omniroute-compression";

const HOP_BY_HOP = ["connection", "keep-alive", "proxy-authenticate", "proxy-authorization", "proxy-connection"].concat(
  ["te", "trailer", "transfer-encoding", "upgrade", "http2-settings"],
);
const NOT_FORWARDED = ["host", "content-length", "expect", "x-pith-secret", PLAN_HEADER];

/** Without the headers that belong to one connection. */
export function endToEnd<Headers extends IncomingHttpHeaders>(headers: Headers, more: string[] = []): Headers {
  const named = String(headers.connection ?? "")
    .toLowerCase()
    .split(",");
  const kept = { ...headers };
  for (const name of [...HOP_BY_HOP, ...named, ...more]) delete kept[name.trim()];
  return kept;
}

/** Pith's secret may come in any header: alone, as an API key, or beside a value of the client's own. */
export function forwardable(headers: IncomingHttpHeaders): IncomingHttpHeaders {
  const kept = endToEnd(headers, NOT_FORWARDED);
  for (const [name, value] of Object.entries(kept)) {
    const rest = String(value).replace(SECRETS, "");
    if (rest === String(value)) continue;
    if (/^(bearer)?\s*$/i.test(rest)) delete kept[name];
    else kept[name] = rest.trim();
  }
  return kept;
}

/** A combo's name may be in any script. Node reads headers as Latin-1, which `fetch` sends; curl sends UTF-8. */
export function planHeaderOf(headers: IncomingHttpHeaders): string {
  const bytes = Buffer.from(headerOf(headers, PLAN_HEADER), "latin1");
  return bytes.toString(isUtf8(bytes) ? "utf8" : "latin1");
}
