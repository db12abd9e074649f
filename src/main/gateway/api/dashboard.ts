import { existsSync } from "node:fs";
import fastifyStatic from "@fastify/static";
import { packagePath } from "../../paths.ts";
import type { Api } from "./api.ts";

/** Serves the desktop's renderer to a browser. The page's own policy is in its markup, which cannot forbid framing. */
export function serveDashboard(api: Api): void {
  const root = packagePath("out/renderer");
  if (!existsSync(root)) return;
  api.app.register(async (scope) => {
    scope.addHook("onRequest", async (_request, reply) => {
      reply.headers({ "content-security-policy": "frame-ancestors 'none'", "x-content-type-options": "nosniff" });
    });
    await scope.register(fastifyStatic, { root, wildcard: false });
  });
}
