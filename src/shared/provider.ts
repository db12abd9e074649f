import { z } from "zod";
import { DIALECT_IDS, type DialectId, dialectIdSchema } from "./record.ts";
import { upstreamUrlSchema } from "./settings/gateway.ts";

const baseUrlSchema = upstreamUrlSchema.refine(
  (url) => !/[?#]|\/\/[^/]*@/.test(url),
  "must hold no credentials, query or fragment; give the key in its own field",
);

export const providerFieldsSchema = z.strictObject({
  /** What stands before the slash in `provider/model`. */
  id: z.string().regex(/^[a-z0-9][a-z0-9._-]{0,39}$/, "must be up to 40 lower-case letters, digits, dots or dashes"),
  /** A base URL for each dialect that it speaks. */
  urls: z
    .partialRecord(dialectIdSchema, baseUrlSchema)
    .refine((urls) => Object.keys(urls).length, "must hold at least one URL"),
  /** Setting either of these two clears the other, and so does null. */
  key: z
    .string()
    .trim()
    .regex(/^[!-~]{1,4096}$/, "must be one word of ASCII characters")
    .nullish(),
  keyEnv: z
    .string()
    .trim()
    .regex(/^[A-Z_][A-Z0-9_]{0,127}$/, "must be the name of an environment variable, in capitals")
    .nullish(),
});
export type ProviderFields = z.infer<typeof providerFieldsSchema>;

/** A provider as it is shown: never with its key. */
export const providerSchema = z.object({
  id: z.string(),
  urls: z.partialRecord(dialectIdSchema, z.string()),
  /** A default upstream. It gets the client's own credentials. */
  builtIn: z.boolean(),
  /** A key is stored, or its variable is set. */
  hasKey: z.boolean(),
  keyEnv: z.string().nullable(),
});
export type Provider = z.infer<typeof providerSchema>;

export const dialectsOf = ({ urls }: Pick<Provider, "urls">): DialectId[] => DIALECT_IDS.filter((id) => urls[id]);

export const DIALECT_GUIDE: Record<DialectId, { label: string; base: string }> = {
  anthropic: { label: "Anthropic Messages", base: "without /v1" },
  "openai-chat": { label: "OpenAI Chat Completions", base: "with /v1" },
  "openai-responses": { label: "OpenAI Responses", base: "with /v1" },
  gemini: { label: "Gemini", base: "without a version" },
};

export const openAiStyle = (url: string) => ({ "openai-chat": url, "openai-responses": url });
const localServer = (url: string) => ({ anthropic: url, ...openAiStyle(`${url}/v1`) });

/** The first three are for a key of the user's own, beside the default upstreams that have their plain names. */
export const PROVIDER_PRESETS: (Pick<ProviderFields, "id" | "urls" | "keyEnv"> & { label: string })[] = [
  {
    label: "Anthropic",
    id: "anthropic-api",
    urls: { anthropic: "https://api.anthropic.com", "openai-chat": "https://api.anthropic.com/v1" },
    keyEnv: "ANTHROPIC_API_KEY",
  },
  { label: "OpenAI", id: "openai-api", urls: openAiStyle("https://api.openai.com/v1"), keyEnv: "OPENAI_API_KEY" },
  {
    label: "Gemini",
    id: "gemini-api",
    urls: {
      gemini: "https://generativelanguage.googleapis.com",
      "openai-chat": "https://generativelanguage.googleapis.com/v1beta/openai",
    },
    keyEnv: "GEMINI_API_KEY",
  },
  {
    label: "OpenRouter",
    id: "openrouter",
    urls: { anthropic: "https://openrouter.ai/api", ...openAiStyle("https://openrouter.ai/api/v1") },
    keyEnv: "OPENROUTER_API_KEY",
  },
  {
    label: "DeepSeek",
    id: "deepseek",
    urls: { anthropic: "https://api.deepseek.com/anthropic", ...openAiStyle("https://api.deepseek.com") },
    keyEnv: "DEEPSEEK_API_KEY",
  },
  { label: "Groq", id: "groq", urls: openAiStyle("https://api.groq.com/openai/v1"), keyEnv: "GROQ_API_KEY" },
  { label: "Ollama", id: "ollama", urls: localServer("http://localhost:11434") },
  { label: "llama.cpp", id: "llama.cpp", urls: localServer("http://127.0.0.1:9931") },
];
