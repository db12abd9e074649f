export interface ModelName {
  /** The words of the name, its family first, as in ["claude", "opus"]. */
  words: string[];
  /** Major version times 100, plus the minor. */
  version?: number;
}

/** Without a router's `vendor/` prefix. */
export const bareName = (model: string): string => model.slice(model.lastIndexOf("/") + 1).toLowerCase();

export function parseModelName(model: string): ModelName {
  const parts = bareName(model).split(/[^a-z0-9]+/);
  // Longer numbers are dates.
  const [major, minor] = parts.filter((part) => /^\d{1,2}$/.test(part)).map(Number);
  const version = major === undefined ? undefined : major * 100 + (minor ?? 0);
  return { words: parts.filter((part) => /^[a-z]+$/.test(part)), version };
}

const CLAUDE_WORDS = ["claude", "opus", "sonnet", "haiku", "fable", "mythos"];
const LAST_UNBOUND_VERSION = 500;

/** Whether a thinking block is void once the text before it changes. Unknown Claude models are taken to check. */
export function bindsThinking(model: string): boolean {
  const { words, version = Infinity } = parseModelName(model);
  return words.some((word) => CLAUDE_WORDS.includes(word)) && version > LAST_UNBOUND_VERSION;
}

/** Whether the thinking of earlier tasks is billed as input. Older models discard it at the user's next message. */
export function rebillsThinking(model: string): boolean {
  const { words, version = Infinity } = parseModelName(model);
  if (words.includes("gpt")) return version >= 506;
  return version >= (words.includes("sonnet") ? 406 : words.includes("haiku") ? 505 : 405);
}
