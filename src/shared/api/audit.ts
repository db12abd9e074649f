import { z } from "zod";
import { modeSchema } from "../settings/modes.ts";
import { endpoint } from "./endpoint.ts";

export const DEFAULT_AUDIT_LIMIT = 200;

export const TOKEN_USES = {
  file: "File reads",
  shell: "Command output",
  search: "Search hits and listings",
  diff: "Diffs",
  other: "Other tool results",
  call: "Tool calls",
  assistant: "The model's messages",
  user: "Your messages",
  thinking: "Earlier thinking",
  overhead: "Instructions and tools",
} as const;
export type TokenUse = keyof typeof TOKEN_USES;

const modeFiguresSchema = z.object({
  mode: modeSchema,
  tokensSavedPercent: z.number(),
  /** Of the whole bill, with caching, less a call to mend each loss. */
  billSavedPercent: z.number(),
  /** The same if every model had one input price, so that the mix of models does not weigh in. */
  flatBillSavedPercent: z.number(),
  savedUsd: z.number().nullable(),
  /** Actions that used a name or quoted a line that would no longer have been in the prompt. */
  lostActions: z.int(),
  lostPercent: z.number(),
  lostEdits: z.int(),
  checkpoints: z.int(),
  /** Calls that were not aged, because they carry cache markers and the settings forbid it. */
  unagedCalls: z.int(),
});
export type ModeFigures = z.infer<typeof modeFiguresSchema>;

/** Figures only: no text of any conversation. */
export const auditReportSchema = z.object({
  finishedAt: z.number(),
  places: z.array(z.string()),
  files: z.int(),
  skipped: z.object({
    /** Past the limit. */
    olderFiles: z.int(),
    unreadFiles: z.int(),
    /** The first few of those, each with the cause. */
    causes: z.array(z.object({ file: z.string(), cause: z.string() })),
    damagedLines: z.int(),
    unknownLines: z.int(),
  }),
  conversations: z.int(),
  calls: z.int(),
  actions: z.int(),
  edits: z.int(),
  promptTokens: z.number(),
  /** The whole bill without Pith, and its part for prompts; null if no model has a price. An old report has only that. */
  spentUsd: z.number().nullable().optional(),
  costUsd: z.number().nullable(),
  estimatedCalls: z.int(),
  unpricedCalls: z.int(),
  tokensByUse: z.array(
    z.object({ use: z.enum(Object.keys(TOKEN_USES) as TokenUse[]), tokens: z.number(), percent: z.number() }),
  ),
  /** Mildest first, without `off`. */
  modes: z.array(modeFiguresSchema),
  recommended: modeSchema,
});
export type AuditReport = z.infer<typeof auditReportSchema>;

const progressSchema = z.object({ filesDone: z.int(), files: z.int(), percent: z.number() });
export type AuditProgress = z.infer<typeof progressSchema>;

const auditStateSchema = z.object({
  /** Where the agents keep their transcripts. */
  folders: z.array(z.string()),
  /** What the latest audit was asked to read. */
  wanted: z.object({ path: z.string().optional(), limit: z.int() }).nullable(),
  running: progressSchema.nullable(),
  /** Why the latest audit gave no report. */
  problem: z.string().nullable(),
  report: auditReportSchema.nullable(),
});
export type AuditState = z.infer<typeof auditStateSchema>;

const route = { path: "/api/audit", access: "token", response: auditStateSchema } as const;

export const auditEndpoints = {
  getAudit: endpoint({ ...route, method: "GET", summary: "The progress of a running audit, and the last report" }),
  startAudit: endpoint({
    ...route,
    method: "POST",
    status: 202,
    summary: "Replay the agents' transcripts, or those at a full path or under `~`, under each mode",
    body: z
      .strictObject({
        path: z.string().trim().min(1).max(4096).optional(),
        limit: z.int().min(1).default(DEFAULT_AUDIT_LIMIT),
      })
      .prefault({}),
  }),
  stopAudit: endpoint({ ...route, method: "DELETE", summary: "Stop the running audit; the last report stays" }),
};
