import { setFlagsFromString } from "node:v8";

/** glibc's own starting value. Once it is set, glibc no longer raises it. */
const MMAP_THRESHOLD_BYTES = 128 * 1024;

/** Each request leaves a few bodies' worth of garbage, for which V8 and glibc would keep ever more room. */
export function keepMemoryLow(): void {
  pinMmapThreshold();
  // V8 would grow its young generation to 128 MB, let the old one reach four times what is live, and leave
  // buffers out of that count.
  setFlagsFromString("--semi-space-growth-factor=1");
  setFlagsFromString("--heap-growing-percent=30");
  if (Number.parseInt(process.versions.v8, 10) >= 13) setFlagsFromString("--external-memory-accounted-in-global-limit");
}

/**
 * After the first large block is freed, glibc takes such blocks from its heap, where the holes that they leave are
 * never given back. It reads the setting only as a program starts, so this one starts again, as the same process.
 */
function pinMmapThreshold(): void {
  const { platform, versions, env, execPath, execArgv, argv } = process;
  // Electron has an allocator of its own, and a parent's message channel would not survive the new start.
  if (platform !== "linux" || versions.electron || process.channel || env.MALLOC_MMAP_THRESHOLD_) return;
  process.execve?.(execPath, [execPath, ...execArgv, ...argv.slice(1)], {
    ...env,
    MALLOC_MMAP_THRESHOLD_: `${MMAP_THRESHOLD_BYTES}`,
  });
}
