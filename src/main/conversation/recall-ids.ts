import { derived } from "./seal.ts";

/** 72 bits: no one can guess it without the conversation's text, and it costs a marker only a few tokens. */
export const recallIdOf = (link: string): string => derived("recall", link).slice(0, 12);
