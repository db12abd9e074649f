import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { z } from "zod";
import { upstreamUrlSchema } from "../../shared/settings/gateway.ts";
import type { HostOrder } from "../gateway/host-worker.ts";
import { defaultDataDir } from "../paths.ts";

export const HIDDEN_FLAG = "--hidden";

const GATEWAY_FLAGS = ["port", "data-dir", "anthropic-url", "openai-url", "gemini-url"] as const;
type Flag = (typeof GATEWAY_FLAGS)[number];

const NOT_A_PORT = "must be a number up to 65535";
const portSchema = z
  .string(NOT_A_PORT)
  .regex(/^\d+$/, NOT_A_PORT)
  .transform(Number)
  .pipe(z.int().max(65_535, NOT_A_PORT));

/** Not strict: Chromium's own switches share the command line. */
function givenFlags(args: string[]) {
  const options = Object.fromEntries(GATEWAY_FLAGS.map((flag) => [flag, { type: "string" } as const]));
  return parseArgs({ args, options, strict: false }).values;
}

/** The flags of `pith serve`, each also a variable. Throws an error that names the bad one. */
export function gatewayOrder(args: string[], env: NodeJS.ProcessEnv): HostOrder {
  const flags = givenFlags(args);
  function read<Value>(flag: Flag, schema: z.ZodType<Value>): Value | undefined {
    const variable = `PITH_${flag.toUpperCase().replace("-", "_")}`;
    const result = schema.optional().safeParse(flags[flag] ?? (env[variable] || undefined));
    if (result.success) return result.data;
    throw new Error(`${flag in flags ? `--${flag}` : variable} ${result.error.issues[0]?.message}.`);
  }
  return {
    port: read("port", portSchema),
    dataDir: resolve(read("data-dir", z.string("must be a folder")) ?? defaultDataDir()),
    anthropicUrl: read("anthropic-url", upstreamUrlSchema),
    openaiUrl: read("openai-url", upstreamUrlSchema),
    geminiUrl: read("gemini-url", upstreamUrlSchema),
  };
}

/** This launch's gateway flags, for a later launch from another folder. */
export function repeatableFlags(args: string[]): string[] {
  const flags = givenFlags(args);
  return GATEWAY_FLAGS.filter((flag) => flag in flags).map(
    (flag) => `--${flag}=${flag === "data-dir" ? resolve(String(flags[flag])) : flags[flag]}`,
  );
}
