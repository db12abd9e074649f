import { NAMED_AGENTS } from "../../../shared/agents.ts";

interface Client {
  value: string;
  label: string;
  snippets(url: string): { where: string; text: string }[];
}

/** The clients that are set up by hand. */
export const CLIENTS: [Client, ...Client[]] = [
  {
    value: "cline",
    label: NAMED_AGENTS.cline.name,
    snippets: (url) => [
      { where: "With the provider Anthropic, tick “Use custom base URL” and enter", text: `${url}/agent/cline` },
      { where: "With the provider OpenAI Compatible, the Base URL is", text: `${url}/agent/cline/v1` },
    ],
  },
  {
    value: "continue",
    label: NAMED_AGENTS.continue.name,
    snippets: (url) => [
      {
        where: "In ~/.continue/config.yaml, add to each model whose provider is anthropic or openai",
        text: `apiBase: ${url}/agent/continue/v1/`,
      },
    ],
  },
  {
    value: "anthropic",
    label: "Anthropic SDK",
    snippets: (url) => [
      { where: "In the environment", text: `ANTHROPIC_BASE_URL=${url}` },
      { where: "In TypeScript", text: `new Anthropic({ baseURL: "${url}" })` },
      { where: "In Python", text: `Anthropic(base_url="${url}")` },
    ],
  },
  {
    value: "openai",
    label: "OpenAI SDK",
    snippets: (url) => [
      { where: "In the environment", text: `OPENAI_BASE_URL=${url}/v1` },
      { where: "In TypeScript", text: `new OpenAI({ baseURL: "${url}/v1" })` },
      { where: "In Python", text: `OpenAI(base_url="${url}/v1")` },
    ],
  },
  {
    value: "gemini",
    label: "Gemini SDK",
    snippets: (url) => [
      { where: "In the environment", text: `GOOGLE_GEMINI_BASE_URL=${url}` },
      { where: "In TypeScript", text: `new GoogleGenAI({ httpOptions: { baseUrl: "${url}" } })` },
      { where: "In Python", text: `genai.Client(http_options={"base_url": "${url}"})` },
    ],
  },
];
