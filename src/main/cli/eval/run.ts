import { uniq } from "es-toolkit";
import { DEFAULT_SETTINGS } from "../../../shared/settings/compression.ts";
import { type Mode, SHORTENING_MODES } from "../../../shared/settings/modes.ts";
import { priceOf } from "../../accounting/prices.ts";
import { CASES } from "../../eval/cases/index.ts";
import { type Model, Models } from "../../eval/models.ts";
import { measureQuality } from "../../eval/quality.ts";
import { measureReplyLength } from "../../eval/reply-length.ts";
import { measureRetention } from "../../eval/retention.ts";
import { Upstream } from "../../routing/upstream.ts";
import { EXIT, ExitError, type JsonFlag, print, showStatus } from "../output.ts";
import { type ProviderChoice, providerOf } from "./provider.ts";
import { qualityLines, replyLengthLines, retentionLines } from "./tables.ts";

export interface EvalFlags extends Partial<ProviderChoice>, JsonFlag {
  answerModel?: string;
  judgeModel?: string;
  mode?: Mode[];
  sample?: number;
  costCapUsd: number;
  price?: { input: number; output: number };
  styles?: boolean;
  offline?: boolean;
}

function required(value: string | undefined, flag: string): string {
  if (!value) throw new ExitError(EXIT.usage, `${flag} is required, unless you pass --offline.`);
  return value;
}

function modelOf(name: string, { price: given }: EvalFlags): Model {
  const price = priceOf(name, given ? [{ model: name, ...given }] : []);
  if (!price) throw new ExitError(EXIT.usage, `${name} has no known price, which the cost cap needs. Pass --price.`);
  return { name, price };
}

async function runStyles(flags: EvalFlags, models: Models, answerModel: Model): Promise<void> {
  const onProgress = (done: number, tasks: number) => showStatus(`Asking: ${done} of ${tasks} tasks`);
  const measuring = measureReplyLength({ models, answerModel, sample: flags.sample, onProgress });
  const report = await measuring.finally(() => showStatus(""));
  print(flags, report, replyLengthLines(report));
}

async function runQuality(flags: EvalFlags, models: Models, answerModel: Model): Promise<void> {
  const judgeModel = modelOf(required(flags.judgeModel, "--judge-model"), flags);
  const cases = CASES.slice(0, flags.sample);
  const modes = uniq(flags.mode ?? [DEFAULT_SETTINGS.defaultMode]);
  const onProgress = (done: number) => showStatus(`Asking: ${done} of ${cases.length} cases`);
  const measuring = measureQuality({ models, answerModel, judgeModel, cases, modes, onProgress });
  const report = await measuring.finally(() => showStatus(""));
  print(flags, report, qualityLines(report));
  if (!report.modes.some(({ overall }) => overall.casesScored)) throw new Error("No case could be scored.");
}

export async function runEval(flags: EvalFlags): Promise<void> {
  if (flags.offline) {
    const report = await measureRetention(CASES.slice(0, flags.sample), uniq(flags.mode ?? SHORTENING_MODES));
    return print(flags, report, retentionLines(report));
  }
  const provider = required(flags.provider, "--provider");
  const answerModel = modelOf(required(flags.answerModel, "--answer-model"), flags);
  const upstream = new Upstream(process.env);
  try {
    const models = new Models(providerOf({ ...flags, provider }, upstream), flags.costCapUsd);
    await (flags.styles ? runStyles : runQuality)(flags, models, answerModel);
  } finally {
    await upstream.close();
  }
}
