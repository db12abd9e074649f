import { answerCalls } from "../worker-calls.ts";
import { writeRawOutput } from "./raw-output-files.ts";

answerCalls(writeRawOutput);
