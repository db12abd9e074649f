#!/usr/bin/env node
import { createRequire } from "node:module";

// The store's binary crashes on older versions.
const OLDEST_NODE = [22, 12];
const RELAYED_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];

// Each module is loaded where it is needed, since the status line counts milliseconds.
const require = createRequire(import.meta.url);

/** The binary of the optional `node` package, which npm may have skipped. */
function bundledNode() {
  const { existsSync } = require("node:fs");
  const { join } = require("node:path");
  const name = process.platform === "win32" ? "node.exe" : "node";
  return require.resolve
    .paths("pith")
    .map((folder) => join(folder, "node/bin", name))
    .find(existsSync);
}

function handOver() {
  const { spawn } = require("node:child_process");
  const { constants } = require("node:os");
  const node = bundledNode();
  if (!node) {
    console.error(
      `pith: Node ${process.versions.node} is too old, and the optional package "node" is not installed. ` +
        `Use Node ${OLDEST_NODE.join(".")} or later, or install Pith again with optional packages and install scripts.`,
    );
    process.exit(1);
  }
  const child = spawn(node, process.argv.slice(1), { stdio: "inherit" });
  for (const signal of RELAYED_SIGNALS) process.on(signal, () => child.kill(signal));
  child.on("exit", (code, signal) => process.exit(code ?? 128 + constants.signals[signal]));
}

// The desktop app's launcher sets this; an Electron app that `pith` starts must not inherit it.
delete process.env.ELECTRON_RUN_AS_NODE;

const [major, minor] = process.versions.node.split(".").map(Number);
const isTooOld = (major - OLDEST_NODE[0] || minor - OLDEST_NODE[1]) < 0;
// The status line opens no store, and has no time to start a second Node.
if (isTooOld && process.argv[2] !== "statusline") handOver();
else require("../out/main/cli.cjs");
