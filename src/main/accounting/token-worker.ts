import { answerCalls } from "../worker-calls.ts";
import { countTokens } from "./tokenizer.ts";

answerCalls((texts: readonly string[]) => texts.map(countTokens));
