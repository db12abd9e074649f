import { join, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { app, net, protocol, session } from "electron";
import { packagePath } from "../../paths.ts";

const SCHEME = "pith";

/** The page talks through the bridge alone. Styles may be inline, as the chart and dialog libraries write them. */
const CONTENT_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "font-src 'self' data:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join("; ");

/** `npm run dev` serves the page itself, to reload it on edits. */
export const PAGE_URL = `${(!app.isPackaged && process.env.ELECTRON_RENDERER_URL) || `${SCHEME}://app`}/`;

/** A scheme of our own, since a file: page could read every other file. Must be called before the app is ready. */
export function registerScheme(): void {
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges: { standard: true, secure: true } }]);
}

export function serveContent(): void {
  const root = packagePath("out/renderer");
  protocol.handle(SCHEME, async ({ url }) => {
    const { pathname } = new URL(url);
    const file = join(root, pathname === "/" ? "index.html" : pathname);
    const found = file.startsWith(root + sep) && (await net.fetch(pathToFileURL(file).href).catch(() => undefined));
    if (!found) return new Response("Not found", { status: 404 });
    const type = found.headers.get("content-type") ?? "application/octet-stream";
    return new Response(found.body, { headers: { "content-type": type, "content-security-policy": CONTENT_POLICY } });
  });
  const { defaultSession } = session;
  const isAllowed = (permission: string) => permission === "clipboard-sanitized-write";
  defaultSession.setPermissionRequestHandler((_contents, permission, answer) => answer(isAllowed(permission)));
  defaultSession.setPermissionCheckHandler((_contents, permission) => isAllowed(permission));
  // The spell checker would download dictionaries.
  defaultSession.setSpellCheckerLanguages([]);
}
