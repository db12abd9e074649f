import { enableCompileCache } from "node:module";

const [command, ...args] = process.argv.slice(2);

async function main(): Promise<unknown> {
  if (command === "statusline") {
    const { placeIn, printStatusLine } = await import("./statusline/print.ts");
    const place = placeIn(args);
    return place ? printStatusLine(place) : import("./program.ts");
  }
  // Each request leaves a few bodies' worth of garbage. V8 would grow its young generation to 128 MB for it, and let the
  // old one reach four times what is live. The flags and the cache must come before the rest is loaded.
  if (command === "serve")
    process.getBuiltinModule("node:v8").setFlagsFromString("--semi-space-growth-factor=1 --heap-growing-percent=30");
  enableCompileCache();
  return import("./program.ts");
}

void main();
