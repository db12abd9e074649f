import { enableCompileCache } from "node:module";
import { keepMemoryLow } from "./low-memory.ts";

// Both must come before the rest is loaded.
if (process.argv[2] === "serve") keepMemoryLow();
enableCompileCache();
void import("./program.ts");
