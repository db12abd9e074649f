/** How many tokens a model bills for each of o200k's, and on how many of those that rests. This is a stored format. */
export interface TokenRatio {
  ratio: number;
  tokens: number;
}

export const UNCALIBRATED: TokenRatio = { ratio: 1, tokens: 0 };

/** Tokenizers differ by no more than this. A count outside these bounds is about something else, such as images. */
const PLAUSIBLE = { least: 0.7, most: 2 };
/** Older samples fade, so that the ratio follows the kind of text. */
const REMEMBERED_TOKENS = 200_000;
/** Beside smaller results, the framing of messages and the answer before them would blur the measure. */
const MIN_SAMPLE = { tokens: 500, timesTheAnswer: 4 };

/** A call's size by both counts. */
export interface Sample {
  theirs: number;
  ours?: number;
  /** The prompt holds thinking, which the provider counts and we cannot. */
  thinks?: boolean;
  /** Set if the prompt is the last one and its answer, which came to `known` tokens, and then only tool results. */
  growth?: { known: number; answer: number; results: number };
}

export const isPlausible = (ratio: number) => ratio >= PLAUSIBLE.least && ratio <= PLAUSIBLE.most;

/** The best measure is what large results add to a prompt. Until there is one, a whole prompt serves. */
export function withSample(seen: TokenRatio, { theirs, ours, thinks, growth }: Sample): TokenRatio {
  if (growth && growth.results >= Math.max(MIN_SAMPLE.tokens, growth.answer * MIN_SAMPLE.timesTheAnswer)) {
    const added = theirs - growth.known;
    const tokens = seen.tokens + growth.results;
    if (isPlausible(added / growth.results))
      return { ratio: (seen.ratio * seen.tokens + added) / tokens, tokens: Math.min(tokens, REMEMBERED_TOKENS) };
  }
  return !seen.tokens && ours && !thinks && isPlausible(theirs / ours) ? { ratio: theirs / ours, tokens: 0 } : seen;
}

/** What we cannot see only adds to the provider's count, so the whole prompt's ratio is a ceiling. */
export const ratioFor = ({ ratio }: TokenRatio, whole = Infinity): number =>
  Math.round(100 * Math.max(Math.min(ratio, whole), 1)) / 100;
