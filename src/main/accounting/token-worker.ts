import { countTokens } from "./tokenizer.ts";

export default (texts: readonly string[]) => texts.map(countTokens);
