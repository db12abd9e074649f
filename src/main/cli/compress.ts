import { createReadStream, statSync } from "node:fs";
import { type Command, Option } from "commander";
import { DEFAULT_SETTINGS } from "../../shared/settings/compression.ts";
import { MODES, type Mode } from "../../shared/settings/modes.ts";
import type { Outcome } from "../compression/shorten.ts";
import { MAX_BODY_BYTES } from "../gateway/limits.ts";
import { makePlan } from "../plan/plan.ts";
import { EXIT, ExitError, examples, type JsonFlag, jsonOption, print } from "./output.ts";

interface Flags extends JsonFlag {
  mode: Mode;
  command?: string;
}

async function readInput(file: string): Promise<Buffer> {
  if (file === "-" && process.stdin.isTTY) throw new ExitError(EXIT.usage, "Name a file, or pipe text in.");
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of file === "-" ? process.stdin : createReadStream(file)) {
    size += chunk.length;
    if (size > MAX_BODY_BYTES) throw new Error(`The input is over the limit of ${MAX_BODY_BYTES / 2 ** 20} MB.`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

async function shortenOutput(text: string, { mode, command }: Flags): Promise<Outcome | undefined> {
  const { shorten } = await import("../compression/shorten.ts");
  const { builtinCatalog } = await import("../catalog/builtin-catalog.ts");
  const call = { id: "input", name: command ? "bash" : "output", input: { command } };
  return shorten({
    prompt: [{ item: { role: "tool", text, turn: 1, call } }],
    indexes: [0],
    pipeline: makePlan({ settings: DEFAULT_SETTINGS, asked: mode }).pipeline,
    settings: DEFAULT_SETTINGS,
    catalog: builtinCatalog(),
    cacheMarked: false,
  }).outcomes[0];
}

export function addCompress(program: Command): void {
  program
    .command("compress")
    .description("shorten a file or standard input, taken as tool output")
    .argument("[file]", "the file; - is standard input", "-")
    .option("--command <line>", "the command that printed it, which picks the filter")
    .addOption(new Option("--mode <mode>", "the mode").choices(MODES).default(DEFAULT_SETTINGS.defaultMode))
    .addOption(jsonOption())
    .addHelpText(
      "after",
      examples("npm test 2>&1 | pith compress --command 'npm test'", "pith compress build.log --json"),
    )
    .action(async (file: string, flags: Flags) => {
      if (file !== "-" && statSync(file, { throwIfNoEntry: false })?.isDirectory() !== false) {
        throw new Error(`There is no file ${file}.`);
      }
      const bytes = await readInput(file);
      const original = new TextDecoder().decode(bytes);
      const { form, skips = [] } = (await shortenOutput(original, flags)) ?? {};
      if (!flags.json) return void process.stdout.write(form?.text ?? bytes);
      const { countTokens } = await import("../accounting/tokenizer.ts");
      const { text = original, changes = [] } = form ?? {};
      const counts = { originalTokens: countTokens(original), compressedTokens: countTokens(text) };
      print(flags, { mode: flags.mode, ...counts, changes, skips, text }, []);
    });
}
