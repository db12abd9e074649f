import type { QualityReport, Summary } from "../../eval/quality.ts";
import type { ReplyLengthReport } from "../../eval/reply-length.ts";
import type { RetentionReport } from "../../eval/retention.ts";
import { excerpt } from "../../prompt/notes.ts";
import { share } from "../figures.ts";
import { table } from "../output.ts";

const ANSWER_CHARS = 80;

const costLine = ({ partial, totalCostUsd }: { partial: boolean; totalCostUsd: number }) =>
  `Cost: $${totalCostUsd.toFixed(4)}.${partial ? " PARTIAL: the cost cap ended the run." : ""}`;

const cellsOf = (summary: Summary) => [
  `${summary.casesScored}`,
  `${summary.casesErrored}`,
  share(summary.fullAccuracyPct),
  share(summary.compressedAccuracyPct),
  share(summary.fidelityPreservedPct),
  summary.meanRatio?.toFixed(2) ?? "-",
];

export function qualityLines(report: QualityReport): string[] {
  const { answerModel, judgeModel, corpusHash, sampleSize } = report.stamps;
  const rows = report.modes.flatMap(({ mode, overall, perKind }) => [
    [mode, ...cellsOf(overall)],
    ...perKind.map((summary) => [`  ${summary.kind}`, ...cellsOf(summary)]),
  ]);
  return [
    `${answerModel}, judged by ${judgeModel}, on ${sampleSize} cases of corpus ${corpusHash}`,
    "",
    ...table([["", "Scored", "Errors", "Right, full", "Right, shortened", "Same answer", "Size"], ...rows], 1),
    "",
    ...report.modes.flatMap(({ mode, regressions, errors }) => [
      ...regressions.map(({ id, answer }) => `${mode} lost ${id}: ${JSON.stringify(excerpt(answer, ANSWER_CHARS))}`),
      ...errors.map(({ id, error }) => `${mode} could not score ${id}: ${error}`),
    ]),
    costLine(report),
  ];
}

export function replyLengthLines(report: ReplyLengthReport): string[] {
  const rows = report.styles.map(({ style, meanOutputTokens, changePct, addedPromptTokens, cutOffReplies }) => [
    style,
    `${meanOutputTokens}`,
    share(changePct),
    `${addedPromptTokens}`,
    `${cutOffReplies}`,
  ]);
  return [
    `${report.stamps.answerModel}, on ${report.stamps.sampleSize} tasks`,
    "",
    ...table([["Style", "Reply tokens", "Change", "Added to the prompt", "Cut off"], ...rows], 1),
    "",
    costLine(report),
  ];
}

export function retentionLines({ rows }: RetentionReport): string[] {
  const cells = rows.map(({ mode, kind, cases, tokensSavedPct, lost }) => [
    mode,
    kind,
    share(tokensSavedPct),
    `${cases - lost.length} of ${cases}`,
  ]);
  return [
    ...table([["Mode", "Kind", "Tokens saved", "Evidence kept"], ...cells], 2),
    "",
    ...rows.flatMap(({ mode, kind, lost }) => (lost.length ? `${mode}, ${kind}: lost ${lost.join(", ")}` : [])),
    "No model ran: this shows what stays in the prompt, not what a model makes of it.",
  ];
}
