import { workerData } from "piscina";
import { conversationsIn } from "../agents/transcripts/read.ts";
import { undoingOwnCuts } from "./own-cuts.ts";
import { Replayer } from "./replay.ts";
import { emptyTally, type Tally } from "./tally.ts";

export interface FileAudit {
  tally: Tally;
  /** Why the rest of the file was not replayed. */
  failure?: string;
}

const replayer = new Replayer(workerData.setup);
const withoutPith = undoingOwnCuts(workerData.dataDir);

export default async function auditFile(file: string): Promise<FileAudit> {
  const tally = emptyTally();
  try {
    for await (const conversation of conversationsIn(file, tally)) await replayer.add(withoutPith(conversation), tally);
    return { tally };
  } catch (error) {
    return { tally, failure: (error as Error).message };
  }
}
