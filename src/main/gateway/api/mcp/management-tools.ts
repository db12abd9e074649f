import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { z } from "zod";
import type { Client } from "../../../../shared/api/client.ts";
import { type Settings, selectMode } from "../../../../shared/settings/compression.ts";
import { levelSchema, MODE_OF_ENGINE, modeSchema } from "../../../../shared/settings/modes.ts";
import { rtkIntensitySchema } from "../../../../shared/settings/rtk.ts";

/** The management API without the token, so that an agent can do through these tools only what any caller can. */
export type Management = Pick<Client, "call">;

const READS = { readOnlyHint: true, openWorldHint: false };
const WRITES = { readOnlyHint: false, destructiveHint: false, idempotentHint: true, openWorldHint: false };
const since = z.enum(["24h", "7d", "30d", "all"]).optional();

const asJson = (value: object) => ({ content: [{ type: "text" as const, text: JSON.stringify(value) }] });

const mainSettings = (settings: Settings) => ({
  enabled: settings.enabled,
  strategy: settings.defaultMode,
  autoTriggerMode: settings.autoTriggerMode,
  maxTokens: settings.autoTriggerTokens,
  preserveSystemPrompt: settings.preserveSystemPrompt,
});

/** OmniRoute's five compression tools, under its names. */
export function addManagementTools(server: McpServer, api: Management): void {
  server.registerTool(
    "omniroute_compression_status",
    { description: "The compression mode, its main settings and the last day's savings.", annotations: READS },
    async () => {
      const { enabled, strategy, ...settings } = mainSettings(await api.call("getSettings"));
      const analytics = await api.call("getCompressionAnalytics", { query: {} });
      return asJson({ enabled, strategy, settings, analytics });
    },
  );

  server.registerTool(
    "omniroute_compression_configure",
    {
      description: "Changes the compression mode or the auto-trigger; maxTokens is its threshold.",
      inputSchema: {
        enabled: z.boolean().optional(),
        strategy: modeSchema.optional(),
        autoTriggerMode: modeSchema.optional(),
        maxTokens: z.int().min(0).optional(),
        preserveSystemPrompt: z.boolean().optional(),
      },
      annotations: WRITES,
    },
    async (updated) => {
      const { strategy, maxTokens, ...rest } = updated;
      const body = { ...(strategy && selectMode(strategy)), autoTriggerTokens: maxTokens, ...rest };
      return asJson({ success: true, updated, settings: mainSettings(await api.call("putSettings", { body })) });
    },
  );

  server.registerTool(
    "omniroute_set_compression_engine",
    {
      description: "Selects a compression engine, its intensity, and whether replies are terse.",
      inputSchema: {
        engine: z.enum(["off", "caveman", "rtk", "stacked"]).optional(),
        cavemanIntensity: levelSchema.optional(),
        rtkIntensity: rtkIntensitySchema.optional(),
        outputMode: z.boolean().optional(),
      },
      annotations: WRITES,
    },
    async ({ engine, cavemanIntensity, rtkIntensity, outputMode }) => {
      const mode = engine === "caveman" ? MODE_OF_ENGINE.caveman : engine;
      const body = {
        ...(mode && (mode === "off" ? { enabled: false } : selectMode(mode))),
        cavemanConfig: { intensity: cavemanIntensity },
        rtkConfig: { intensity: rtkIntensity },
        cavemanOutputMode: { enabled: outputMode },
      };
      return asJson({ success: true, settings: await api.call("putSettings", { body }) });
    },
  );

  server.registerTool(
    "omniroute_list_compression_combos",
    { description: "The named compression pipelines.", annotations: READS },
    async () => asJson(await api.call("listCombos")),
  );

  server.registerTool(
    "omniroute_compression_combo_stats",
    {
      description: "Savings over a period, in all or for one compression combo.",
      inputSchema: { comboId: z.string().optional(), since },
      annotations: READS,
    },
    async ({ comboId, since }) => {
      const summary = await api.call("getCompressionAnalytics", { query: { since } });
      if (!comboId) return asJson(summary);
      const [, combo = { count: 0, tokensSaved: 0 }] =
        Object.entries(summary.byCompressionCombo).find(([id]) => id === comboId) ?? [];
      return asJson({ comboId, summary, combo });
    },
  );
}
