export const STYLES_MARKER = "[OmniRoute Output Styles]";

export interface OutputStyle {
  id: string;
  name: string;
  description: string;
  /** The one language in which the style is offered. */
  onlyFor?: string;
}

/** In the order in which they are sent. */
export const OUTPUT_STYLE_CATALOG: readonly OutputStyle[] = [
  { id: "terse-prose", name: "Terse prose", description: "Replies without filler, hedging or pleasantries." },
  { id: "less-code", name: "Less code", description: "The smallest change that works, and nothing unrequested." },
  { id: "ponytail", name: "Ponytail", description: "A lazy senior developer: reuse, root causes and short diffs." },
  { id: "i-have-adhd", name: "Action first", description: "The command first, few steps, and one thing to do next." },
  { id: "terse-cjk", name: "Terse CJK (文言)", description: "Chinese replies in a classical register.", onlyFor: "zh" },
];
