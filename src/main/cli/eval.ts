import { type Command, InvalidArgumentError, Option } from "commander";
import { MODES } from "../../shared/settings/modes.ts";
import type { EvalFlags } from "./eval/run.ts";
import { parseCount, parseUrl } from "./options.ts";
import { examples, jsonOption } from "./output.ts";

const DEFAULT_CAP_USD = 2;

function parseUsd(text: string): number {
  if (!/^\d*\.?\d+$/.test(text.trim())) throw new InvalidArgumentError("It must be an amount in dollars, such as 0.5.");
  return Number(text);
}

function parsePrice(text: string): EvalFlags["price"] {
  const [input, output, ...more] = text.split(",").map(parseUsd);
  if (input === undefined || output === undefined || more.length) {
    throw new InvalidArgumentError("It must be two amounts, such as 3,15.");
  }
  return { input, output };
}

export function addEval(program: Command): void {
  program
    .command("eval")
    .description("ask a model the same questions with and without compression, and compare")
    .option("--provider <name>", "anthropic, openai, gemini, openrouter, ollama, custom…")
    .option("--answer-model <model>", "the model that answers")
    .option("--judge-model <model>", "the model that grades answers that do not match exactly")
    .addOption(new Option("--mode <modes...>", "the modes to test (rtk; with --offline, all)").choices(MODES))
    .option("--sample <cases>", "only this many cases, spread over the kinds", parseCount)
    .option("--cost-cap-usd <usd>", "stop before the cost could pass this", parseUsd, DEFAULT_CAP_USD)
    .option("--price <input,output>", "dollars per million tokens, in place of the price table's", parsePrice)
    .option("--base-url <url>", "the provider's address, with /v1 unless it is anthropic", parseUrl)
    .option("--key-env <variable>", "the variable that holds the key, in place of the provider's usual one")
    .option("--styles", "measure what the output styles do to reply length instead; needs no judge")
    .addOption(new Option("--offline", "ask no model: show savings, and what stays in the prompt").conflicts("styles"))
    .addOption(jsonOption())
    .addHelpText(
      "after",
      examples(
        "pith eval --provider anthropic --answer-model claude-sonnet-4-5 --judge-model claude-haiku-4-5 --mode rtk ultra",
        "pith eval --offline",
      ),
    )
    .action(async (flags: EvalFlags) => (await import("./eval/run.ts")).runEval(flags));
}
