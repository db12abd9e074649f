import { meanBy, round } from "es-toolkit";
import type { Mode } from "../../shared/settings/modes.ts";
import { percent } from "../accounting/breakdown.ts";
import { type Case, KINDS, type Kind } from "./cases/case.ts";
import { CORPUS_HASH } from "./cases/index.ts";
import { Judge } from "./judge.ts";
import { CapReached, type Model, type Models } from "./models.ts";
import { questionOf } from "./request.ts";
import { shortenQuestion } from "./shorten-question.ts";

/** Leaves room for a model that thinks first. */
const MAX_TOKENS = 2048;

interface Score {
  fullCorrect: boolean;
  correct: boolean;
  /** The two answers agree, right or wrong. */
  same: boolean;
  ratio: number;
  answer: string;
}

type Result = { id: string; kind: Kind; mode: Mode } & ({ score: Score } | { error: string });

export interface QualityRun {
  models: Models;
  answerModel: Model;
  judgeModel: Model;
  cases: readonly Case[];
  modes: readonly Mode[];
  onProgress(casesDone: number): void;
}

async function scoreOf(subject: Case, mode: Mode, { models, answerModel }: QualityRun, judge: Judge): Promise<Score> {
  async function askIn(inMode: Mode) {
    const { body, tokens } = await shortenQuestion(questionOf(subject), models.wire, inMode);
    const { text } = await models.ask(answerModel, body, MAX_TOKENS);
    return { text, tokens, correct: await judge.agree(subject.question, subject.gold, text) };
  }
  const full = await askIn("off");
  const short = await askIn(mode);
  const same =
    full.correct || short.correct
      ? full.correct === short.correct
      : await judge.agree(subject.question, full.text, short.text);
  const { correct, text: answer } = short;
  return { fullCorrect: full.correct, correct, same, ratio: short.tokens / full.tokens, answer };
}

function summaryOf(results: readonly Result[]) {
  const scores = results.flatMap((result) => ("score" in result ? result.score : []));
  const share = (holds: (score: Score) => boolean) => percent(scores.filter(holds).length, scores.length);
  const ifScored = (figure: number) => (scores.length ? figure : null);
  const [full, short] = [share(({ fullCorrect }) => fullCorrect), share(({ correct }) => correct)];
  return {
    casesScored: scores.length,
    casesErrored: results.length - scores.length,
    fullAccuracyPct: ifScored(full),
    compressedAccuracyPct: ifScored(short),
    goldAccuracyDeltaPct: ifScored(round(short - full, 2)),
    fidelityPreservedPct: ifScored(share(({ same }) => same)),
    meanRatio: ifScored(
      round(
        meanBy(scores, ({ ratio }) => ratio),
        3,
      ),
    ),
  };
}
export type Summary = ReturnType<typeof summaryOf>;

function modeReportOf(mode: Mode, results: readonly Result[]) {
  return {
    mode,
    overall: summaryOf(results),
    perKind: KINDS.map((kind) => ({ kind, ...summaryOf(results.filter((result) => result.kind === kind)) })),
    /** Right from the full context and wrong from the shortened one. */
    regressions: results.flatMap((result) =>
      "score" in result && result.score.fullCorrect && !result.score.correct
        ? { id: result.id, answer: result.score.answer }
        : [],
    ),
    errors: results.flatMap((result) => ("error" in result ? { id: result.id, error: result.error } : [])),
  };
}

/** Asks each case with the full context and under each mode. Rejects if the judge fails its self-test. */
export async function measureQuality(run: QualityRun) {
  const { models, answerModel, judgeModel, cases, modes } = run;
  const judge = new Judge(models, judgeModel);
  await judge.selfTest();

  const results: Result[] = [];
  let partial = false;
  for (const [done, subject] of cases.entries()) {
    run.onProgress(done);
    const { id, kind } = subject;
    const own: Result[] = [];
    for (const mode of modes) {
      try {
        own.push({ id, kind, mode, score: await scoreOf(subject, mode, run, judge) });
      } catch (error) {
        partial = error instanceof CapReached;
        if (partial) break;
        own.push({ id, kind, mode, error: (error as Error).message });
      }
    }
    // Modes are compared on the same cases, so one that the cap cut short counts for none.
    if (partial) break;
    results.push(...own);
  }
  return {
    stamps: {
      answerModel: answerModel.name,
      judgeModel: judgeModel.name,
      corpusHash: CORPUS_HASH,
      sampleSize: cases.length,
    },
    partial,
    totalCostUsd: models.spentUsd,
    modes: modes.map((mode) =>
      modeReportOf(
        mode,
        results.filter((result) => result.mode === mode),
      ),
    ),
  };
}
export type QualityReport = Awaited<ReturnType<typeof measureQuality>>;
