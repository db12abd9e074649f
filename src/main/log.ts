import { readdirSync, rmSync, truncateSync } from "node:fs";
import { join } from "node:path";
import type { Writable } from "node:stream";
import { type DestinationStream, type Logger, multistream, pino } from "pino";
import { createStream } from "rotating-file-stream";

const LOG_FILE = "pith.log";

export interface Log {
  logger: Logger;
  dir: string;
  erase(): void;
  close(): Promise<void>;
}

/** JSON lines in at most three files of 5 MB, and on `echo` too. */
export function openLog(dataDir: string, echo?: DestinationStream): Log {
  const dir = join(dataDir, "logs");
  const file: Writable = createStream(LOG_FILE, { path: dir, size: "5M", rotate: 2, mode: 0o600 });
  // A full disk must not stop traffic, and there is nowhere left to report it.
  file.on("error", () => {});
  const toFile = { write: (line: string) => void (file.writable && file.write(line)) };
  return {
    logger: pino({ base: null }, multistream(echo ? [toFile, echo] : [toFile])),
    dir,
    erase() {
      for (const name of readdirSync(dir)) (name === LOG_FILE ? truncateSync : rmSync)(join(dir, name));
    },
    close: () => new Promise((resolve) => (file.writable ? file.end(() => resolve()) : resolve())),
  };
}
