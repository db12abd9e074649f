import { z } from "zod";
import { type DeepPartial, type SettingsPatch, settingsSchema } from "../settings/compression.ts";
import { type GatewaySettings, gatewaySettingsSchema } from "../settings/gateway.ts";
import { endpoint } from "./endpoint.ts";

/** Any object: a patch is checked once it has been merged into the saved value. */
export const patchSchema = <Patch>() => z.record(z.string(), z.unknown()) as unknown as z.ZodType<Patch, Patch>;

const compressionRoute = { path: "/api/settings/compression", aliases: ["/api/context/caveman/config"] } as const;

const gatewayView = z.object({
  settings: gatewaySettingsSchema,
  /** Keys that a flag or variable fixes for this run; `settings` shows the values in force. */
  pinned: z.array(z.string()),
});

export const settingsEndpoints = {
  health: endpoint({
    method: "GET",
    path: "/health",
    summary: "Whether a Pith gateway answers here",
    access: "open",
    response: z.object({ status: z.literal("ok"), name: z.literal("pith"), version: z.string() }),
  }),
  getStatus: endpoint({
    method: "GET",
    path: "/api/status",
    summary: "Where the gateway listens and keeps its files, and what is wrong with it",
    access: "open",
    response: z.object({
      version: z.string(),
      url: z.string(),
      port: z.number(),
      dataDir: z.string(),
      logDir: z.string(),
      startedAt: z.number(),
      lastRequestAt: z.number().nullable(),
      activeRequests: z.number(),
      problems: z.array(z.string()),
    }),
  }),
  getSettings: endpoint({
    ...compressionRoute,
    method: "GET",
    summary: "The compression settings",
    access: "open",
    response: settingsSchema,
  }),
  putSettings: endpoint({
    ...compressionRoute,
    method: "PUT",
    summary: "Change the compression settings: objects merge deeply, arrays are replaced",
    access: "open",
    body: patchSchema<SettingsPatch>(),
    response: settingsSchema.extend({ warnings: z.array(z.string()).optional() }),
  }),
  getCommandStart: endpoint({
    method: "POST",
    path: "/api/compression/command-start",
    summary: "The entry for `neverShorten.commands` that spares a command line, without arguments that could be secret",
    access: "open",
    body: z.object({ commandLine: z.string().max(1_000_000) }),
    response: z.object({ start: z.string().nullable() }),
  }),
  getGatewaySettings: endpoint({
    method: "GET",
    path: "/api/settings/gateway",
    summary: "Port, upstream URLs, prices, the daily limit and retention",
    access: "token",
    response: gatewayView,
  }),
  putGatewaySettings: endpoint({
    method: "PUT",
    path: "/api/settings/gateway",
    summary: "Change port, upstream URLs, prices, the daily limit or retention",
    access: "token",
    body: patchSchema<DeepPartial<GatewaySettings>>(),
    response: gatewayView,
  }),
};
