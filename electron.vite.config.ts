import { globSync } from "node:fs";
import { basename, resolve } from "node:path";
import react from "@vitejs/plugin-react";
import { defineConfig } from "electron-vite";

const workers = globSync("src/main/**/*-worker.ts").map((file) => [basename(file, ".ts"), resolve(file)]);

// One flat folder, so that every chunk finds the package's files at the same depth.
const commonJs = { format: "cjs", entryFileNames: "[name].cjs", chunkFileNames: "[name]-[hash].cjs" } as const;

export default defineConfig({
  main: {
    build: {
      // The shell must load where `require` cannot take an ES module. Of es-toolkit's many files, few are needed.
      externalizeDeps: {
        exclude: ["env-paths", "shell-env", "eventsource-parser", "strip-ansi", "cross-spawn", "es-toolkit"],
        include: ["onnxruntime-web", "@huggingface/tokenizers"],
      },
      rolldownOptions: {
        input: {
          index: resolve("src/main/index.ts"),
          cli: resolve("src/main/cli/index.ts"),
          // Free of Electron, so that the packed app's hosting can be run under Node.
          supervisor: resolve("src/main/desktop/gateway/supervisor.ts"),
          library: resolve("src/main/library/index.ts"),
          ...Object.fromEntries(workers),
        },
        preserveEntrySignatures: "exports-only",
        output: commonJs,
      },
    },
  },
  // A sandboxed preload can require nothing but electron.
  preload: { build: { externalizeDeps: false, rolldownOptions: { output: commonJs } } },
  // The page loads from disk, where a large chunk costs little.
  renderer: { plugins: [react()], build: { target: "chrome114", minify: true, chunkSizeWarningLimit: 1500 } },
});
