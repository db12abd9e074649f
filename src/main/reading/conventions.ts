import type { Profile } from "../agents/profile.ts";
import { PROFILES } from "../agents/profiles.ts";
import type { Prompt } from "../prompt/prompt.ts";

/** What several agents have in common. */
const COMMON: Profile = {
  id: "other",
  compactionRequest: /summar(y of|i[sz]e) (the|this|our) conversation/i,
  workingDirectory: [/^[ \t*-]{0,8}(?:Primary [Ww]|Current [Ww]|W)orking [Dd]irectory: +([^\n]{1,1024})/m],
  instructingTool: /skill|ask_?user|question|plan_?mode|todo|memory/i,
  runningAs: /(?:session|cell)[ _]id["=: ]+(\w+)/i,
  statusLine: /^.{0,40}(?:exit(?:ed with)?[ _]code|returncode|(?:session|cell)[ _]id).{0,40}$/i,
  reportingTool: /^(?:task|agent)$/i,
  instructionFile: /^(?:AGENTS|SKILL|CONTRIBUTING|CONVENTIONS|copilot-instructions)\.md$/,
};
export const CONVENTIONS = [COMMON, ...PROFILES];

type Pattern = keyof { [Key in keyof Profile as Profile[Key] extends RegExp | undefined ? Key : never]: Key };

/** Whether the text is this by the convention of any agent. */
export const isKnownAs = (pattern: Pattern, text: string): boolean =>
  CONVENTIONS.some((profile) => profile[pattern]?.test(text));

/** Whether a summary stands for the start of the history. */
export const opensWithSummary = ({ compacted, items }: Prompt): boolean =>
  Boolean(compacted) || items.some(({ turn, text }) => !turn && isKnownAs("summaryOpening", text));

/** The answer of the first profile that has one. */
export const askProfiles = <Answer>(ask: (profile: Profile) => Answer | false | null | undefined): Answer | undefined =>
  CONVENTIONS.reduce<Answer | undefined>((found, profile) => found || ask(profile) || undefined, undefined);

const USUAL_NAMES = new Map(CONVENTIONS.flatMap(({ usualNames = {} }) => Object.entries(usualNames)));
export const usualNameOf = (tool: string): string => USUAL_NAMES.get(tool) ?? tool;

const openings = CONVENTIONS.flatMap(({ harnessOpenings = [] }) => harnessOpenings.map(({ source }) => source));
/** How agents open text of their own in a user's message: instructions, skills, attached files and summaries. */
export const HARNESS_OPENING = new RegExp(`^(?:${openings.join("|")})`, "m");
