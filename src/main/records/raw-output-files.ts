import { hash, randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import stripAnsi from "strip-ansi";
import type { RawOutputPointer } from "../../shared/record.ts";
import type { RtkConfig } from "../../shared/settings/rtk.ts";
import { marker } from "../prompt/notes.ts";
import { redact } from "../redact.ts";
import { DAY_MS } from "../time.ts";

const MARKER_BYTES = 80;
const FAILURE_WORD = /\b(?:fail(?:s|ed|ures?|ing)?|fatal|panic(?:ked)?|traceback)\b|(?:error|exception)s?\b|\bERR!/i;

export interface RawOutputJob {
  folder: string;
  config: RtkConfig;
  now: number;
  results: { text: string; failed?: boolean }[];
}

export const rawOutputFile = (folder: string, id: string): string => join(folder, `${id}.log`);

/** Writes those of the results that the settings keep, then removes what is too old or too many. */
export function writeRawOutput({ folder, config, results, now }: RawOutputJob): RawOutputPointer[] {
  const wanted = results.filter(
    ({ text, failed }) => config.rawOutputRetention === "always" || failed || FAILURE_WORD.test(stripAnsi(text)),
  );
  const pointers = wanted.map((result) => {
    // Redacting comes first, since a secret that the cap cuts in two would not be recognised.
    const { text, redacted } = withoutSecrets(result.text);
    const bytes = capped(Buffer.from(text), config.rawOutputMaxBytes);
    const id = randomBytes(12).toString("hex");
    const path = rawOutputFile(folder, id);
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    writeFileSync(path, bytes, { mode: 0o600 });
    return { id, path, bytes: bytes.length, sha256: hash("sha256", bytes), redacted };
  });
  if (existsSync(folder)) prune(folder, config, now);
  return pointers;
}

/** Colours can part a secret from its name, so output that holds one loses them. */
function withoutSecrets(text: string): ReturnType<typeof redact> {
  const plain = stripAnsi(text);
  const result = redact(plain);
  return result.redacted || plain === text ? result : redact(text);
}

/** Keeps both ends, since a command's verdict comes last. */
function capped(bytes: Buffer, limit: number): Buffer {
  if (bytes.length <= limit) return bytes;
  const characterAt = (offset: number): number =>
    ((bytes[offset] ?? 0) & 0xc0) === 0x80 ? characterAt(offset - 1) : offset;
  const half = Math.floor((limit - MARKER_BYTES) / 2);
  const [headEnd, tailStart] = [characterAt(half), characterAt(bytes.length - half)];
  const gap = Buffer.from(`\n${marker(`${tailStart - headEnd} bytes over the size limit were not kept`)}\n`);
  return Buffer.concat([bytes.subarray(0, headEnd), gap, bytes.subarray(tailStart)]);
}

function prune(folder: string, { rawOutputMaxAgeDays, rawOutputMaxFiles }: RtkConfig, now: number): void {
  const oldest = now - rawOutputMaxAgeDays * DAY_MS;
  const files = readdirSync(folder)
    .filter((name) => name.endsWith(".log"))
    .map((name) => join(folder, name))
    .map((path) => ({ path, time: statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0 }))
    .sort((a, b) => b.time - a.time);
  for (const [rank, { path, time }] of files.entries()) {
    if (rank >= rawOutputMaxFiles || time < oldest) rmSync(path, { force: true });
  }
}
