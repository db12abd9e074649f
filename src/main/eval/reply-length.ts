import { meanBy, sumBy } from "es-toolkit";
import { DEFAULT_SETTINGS } from "../../shared/settings/compression.ts";
import { percent } from "../accounting/breakdown.ts";
import { OUTPUT_STYLE_CATALOG } from "../compression/styles/catalog.ts";
import { CapReached, type Model, type Models } from "./models.ts";
import { shortenQuestion } from "./shorten-question.ts";

const MAX_TOKENS = 4096;
const SYSTEM = "You are a coding assistant.";
const PLAIN = "none";
const STYLES = [PLAIN, ...OUTPUT_STYLE_CATALOG.filter(({ onlyFor }) => !onlyFor).map(({ id }) => id)];

/** Model-written. The cases' own questions have one-word answers, which no style could shorten. */
const TASKS = [
  "My Node server fails with EADDRINUSE after I restart it. What is going on, and what should I do?",
  "Write a Python function that returns the five largest files under a folder.",
  "Should a small shop keep its sessions in Postgres or in Redis?",
  "I committed a large file three commits ago and have not pushed. How do I take it out?",
  "Review this: `const total = prices.reduce((sum, price) => sum + price.toFixed(2))`",
  "Add retries to a TypeScript function that fetches JSON from an unreliable service.",
];

interface Run {
  models: Models;
  answerModel: Model;
  sample?: number;
  onProgress(tasksDone: number, tasks: number): void;
}

async function replyIn(style: string, text: string, { models, answerModel }: Run) {
  const outputStyles = style === PLAIN ? [] : [{ id: style, level: "full" as const }];
  const question = { system: SYSTEM, exchanges: [{ role: "user" as const, text }] };
  // Mode `off` adds no style, and Lite leaves what a user typed as it is.
  const { body, tokens } = await shortenQuestion(question, models.wire, "lite", { ...DEFAULT_SETTINGS, outputStyles });
  const { outputTokens } = await models.ask(answerModel, body, MAX_TOKENS);
  return { style, promptTokens: tokens, outputTokens };
}

/** Sets the same tasks with no style and with each, and compares the output tokens that the provider reports. */
export async function measureReplyLength(run: Run) {
  const tasks = TASKS.slice(0, run.sample);
  const replies: Awaited<ReturnType<typeof replyIn>>[] = [];
  let tasksDone = 0;
  try {
    for (const task of tasks) {
      run.onProgress(tasksDone, tasks.length);
      const own = [];
      for (const style of STYLES) own.push(await replyIn(style, task, run));
      replies.push(...own);
      tasksDone++;
    }
  } catch (error) {
    if (!(error instanceof CapReached) || !tasksDone) throw error;
  }
  const meanOf = (style: string, key: "promptTokens" | "outputTokens") =>
    meanBy(
      replies.filter((reply) => reply.style === style),
      (reply) => reply[key],
    );
  const plain = meanOf(PLAIN, "outputTokens");
  return {
    stamps: { answerModel: run.answerModel.name, sampleSize: tasksDone },
    partial: tasksDone < tasks.length,
    totalCostUsd: run.models.spentUsd,
    styles: STYLES.map((style) => ({
      style,
      meanOutputTokens: Math.round(meanOf(style, "outputTokens")),
      changePct: percent(meanOf(style, "outputTokens") - plain, plain),
      addedPromptTokens: Math.round(meanOf(style, "promptTokens") - meanOf(PLAIN, "promptTokens")),
      cutOffReplies: sumBy(replies, (reply) => Number(reply.style === style && reply.outputTokens >= MAX_TOKENS)),
    })),
  };
}
export type ReplyLengthReport = Awaited<ReturnType<typeof measureReplyLength>>;
