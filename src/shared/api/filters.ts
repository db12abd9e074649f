import { z } from "zod";
import { type RtkConfig, rtkConfigSchema } from "../settings/rtk.ts";
import { endpoint } from "./endpoint.ts";
import { patchSchema } from "./settings.ts";

export const MAX_FILTER_FILE_BYTES = 1024 * 1024;

const sourceSchema = z.enum(["project", "global", "builtin"]);
const formatSchema = z.enum(["omniroute-json", "rtk-toml-v1"]);
export type FilterFormat = z.infer<typeof formatSchema>;

const listedFilterSchema = z.object({
  id: z.string(),
  /** Its name in `enabledFilters`, `disabledFilters` and the figures. */
  key: z.string(),
  name: z.string(),
  description: z.string(),
  commandTypes: z.array(z.string()),
  category: z.string(),
  priority: z.number(),
  source: sourceSchema,
  sourceFormat: formatSchema,
  /** The file of a user's filter. */
  path: z.string().optional(),
  enabled: z.boolean(),
});
export type ListedFilter = z.infer<typeof listedFilterSchema>;

const listedFileSchema = z.object({
  source: sourceSchema,
  format: formatSchema,
  path: z.string(),
  filterCount: z.number(),
  /** It is in the data directory, so Pith may replace or remove it. */
  imported: z.boolean(),
});
export type ListedFile = z.infer<typeof listedFileSchema>;

/** `error`: the whole file is skipped. */
const problemSchema = z.object({
  level: z.enum(["warning", "error"]),
  line: z.number().optional(),
  message: z.string(),
});
export type FilterProblem = z.infer<typeof problemSchema>;

const diagnosticSchema = problemSchema.extend({ source: sourceSchema, format: formatSchema, path: z.string() });
export type FilterDiagnostic = z.infer<typeof diagnosticSchema>;

export const describeProblem = ({ line, message }: FilterProblem): string =>
  line ? `line ${line}: ${message}` : message;

/** Spells out control and direction characters, with which a file could disguise itself from the one who approves it. */
export const undisguised = (text: string): string =>
  text
    .replaceAll("\r\n", "\n")
    .replace(/(?![\n\t])[\p{Cc}\p{Cf}]/gu, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);

/** What a filter file holds, and how its inline tests went. */
const reportSchema = z.object({
  sha256: z.string(),
  passed: z.boolean(),
  filters: z.array(z.object({ id: z.string(), testCount: z.number() })),
  outcomes: z.array(
    z.object({
      filterId: z.string(),
      testName: z.string(),
      passed: z.boolean(),
      actual: z.string(),
      expected: z.string(),
    }),
  ),
  filtersWithoutTests: z.array(z.string()),
  warnings: z.array(z.string()),
});
export type FilterReport = z.infer<typeof reportSchema>;

const projectFileSchema = z.object({
  path: z.string(),
  project: z.string(),
  sha256: z.string(),
  /** `broken`: it has no filter that could run. */
  state: z.enum(["pending", "trusted", "ignored", "broken"]),
  /** The user's last choice was about other content. */
  changed: z.boolean(),
  filterCount: z.number(),
});
export type ProjectFilterFile = z.infer<typeof projectFileSchema>;

/** What a filter would do to one recent result. `hidden` holds the first of the lines that it drops or alters. */
const rehearsalSchema = z.object({
  command: z.string(),
  filterId: z.string(),
  lineCount: z.number(),
  hiddenCount: z.number(),
  hidden: z.array(z.string()),
  /** The first of the lines that the filter writes itself. */
  added: z.array(z.string()),
});
export type Rehearsal = z.infer<typeof rehearsalSchema>;

const reviewSchema = projectFileSchema.extend({
  content: z.string(),
  report: reportSchema,
  recentResults: z.number(),
  /** Null when the filters took too long over the recent results. */
  rehearsals: z.array(rehearsalSchema).nullable(),
});
export type FilterReview = z.infer<typeof reviewSchema>;

const filePath = z.object({ path: z.string().min(1) });
const trustList = z.object({ files: z.array(projectFileSchema) });

export const filterEndpoints = {
  getRtkConfig: endpoint({
    method: "GET",
    path: "/api/context/rtk/config",
    summary: "The settings of the command-aware filters",
    access: "open",
    response: rtkConfigSchema,
  }),
  putRtkConfig: endpoint({
    method: "PUT",
    path: "/api/context/rtk/config",
    summary: "Change some settings of the command-aware filters",
    access: "open",
    body: patchSchema<Partial<RtkConfig>>(),
    response: rtkConfigSchema,
  }),
  listFilters: endpoint({
    method: "GET",
    path: "/api/context/rtk/filters",
    summary: "The loaded filters, users' filter files, and what is wrong with those",
    access: "open",
    response: z.object({
      filters: z.array(listedFilterSchema),
      files: z.array(listedFileSchema),
      diagnostics: z.array(diagnosticSchema),
    }),
  }),
  testFilters: endpoint({
    method: "POST",
    path: "/api/context/rtk/test",
    summary: "Shorten one command's output as mode rtk would; `config` is laid over the defaults",
    access: "open",
    body: z.object({
      text: z.string().min(1),
      command: z.string().optional(),
      config: patchSchema<Partial<RtkConfig>>().optional(),
      /** A folder whose trusted filters also apply. */
      project: z.string().optional(),
    }),
    response: z.object({
      detection: z.object({
        type: z.string(),
        command: z.string().nullable(),
        confidence: z.number(),
        category: z.string(),
        matchedPatterns: z.array(z.string()),
      }),
      text: z.string(),
      compressed: z.boolean(),
      originalTokens: z.number(),
      compressedTokens: z.number(),
      techniquesUsed: z.array(z.string()),
      rulesApplied: z.array(z.string()),
      skippedReasons: z.array(z.string()),
    }),
  }),
  importFilters: endpoint({
    method: "POST",
    path: "/api/context/rtk/import",
    summary: "Check a filter file, or, with the token, install it as the global one",
    access: "open",
    body: z.object({
      action: z.enum(["validate", "install"]),
      content: z.string(),
      format: formatSchema.default("rtk-toml-v1"),
      overwrite: z.boolean().default(false),
    }),
    response: reportSchema.extend({ installedPath: z.string().optional(), backupCreated: z.boolean().optional() }),
  }),
  removeFilters: endpoint({
    method: "DELETE",
    path: "/api/context/rtk/import",
    summary: "Remove an imported filter file, which is kept as the backup",
    access: "token",
    query: z.object({ format: formatSchema }),
    response: z.object({ backupPath: z.string() }),
  }),
  getRawOutput: endpoint({
    method: "GET",
    path: "/api/context/rtk/raw-output/:id",
    summary: "The redacted original of a shortened result",
    access: "token",
    params: z.object({ id: z.string().regex(/^[0-9a-f]{24}$/, "must be 24 lowercase hex digits") }),
    response: z.string(),
    produces: "text/plain",
  }),
  listFilterTrust: endpoint({
    method: "GET",
    path: "/api/context/rtk/trust",
    summary: "Projects' filter files: those that wait for a choice, and those that have one",
    access: "token",
    response: trustList,
  }),
  reviewFilterFile: endpoint({
    method: "GET",
    path: "/api/context/rtk/trust/review",
    summary: "A project's filter file, its test results and what it would hide from recent output",
    access: "token",
    query: filePath,
    response: reviewSchema,
  }),
  decideFilterTrust: endpoint({
    method: "PUT",
    path: "/api/context/rtk/trust",
    summary: "Trust or ignore the content with this hash; 409 if the file has changed",
    access: "token",
    body: filePath.extend({ sha256: z.string(), state: z.enum(["trusted", "ignored"]) }),
    response: trustList,
  }),
  revokeFilterTrust: endpoint({
    method: "DELETE",
    path: "/api/context/rtk/trust",
    summary: "Forget the choice about a project's filter file",
    access: "token",
    query: filePath,
    response: z.object({ revoked: z.boolean() }),
  }),
};
