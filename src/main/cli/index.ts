import { enableCompileCache } from "node:module";
import { setFlagsFromString } from "node:v8";

// Each request leaves a few bodies' worth of garbage. V8 would grow its young generation to 128 MB for it, and let the
// old one reach four times what is live. The flags and the cache must come before the rest is loaded.
if (process.argv[2] === "serve") setFlagsFromString("--semi-space-growth-factor=1 --heap-growing-percent=30");
enableCompileCache();
void import("./program.ts");
