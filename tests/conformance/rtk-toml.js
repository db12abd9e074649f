// Sends real RTK filter files through the import route, and compares the results with what RTK makes of them.
// Usage: node tests/conformance/rtk-toml.js [folder with EXPECTED.tsv]
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startGateway } from "../../src/main/gateway/start.ts";
import { packagePath } from "../../src/main/paths.ts";
import { createClient } from "../../src/shared/api/client.ts";

const suite = process.argv[2] ?? packagePath("../shared/rtk-toml");
const read = (name) => readFileSync(join(suite, name), "utf8");
const [, ...rows] = read("EXPECTED.tsv")
  .trim()
  .split("\n")
  .map((line) => line.split("\t"));

async function countsOf(client, file) {
  // RTK's built-in filters are fragments of one file.
  const content = (file.startsWith("builtin/") ? "schema_version = 1\n" : "") + read(file);
  const { filters, outcomes, warnings } = await client.call("importFilters", { body: { action: "validate", content } });
  const skipped = warnings.filter((warning) => warning.includes(" is skipped: "));
  const passed = outcomes.filter((outcome) => outcome.passed);
  return [filters.length + skipped.length, filters.length, outcomes.length, passed.length].join("/");
}

const dataDir = mkdtempSync(join(tmpdir(), "pith-conformance-"));
const gateway = await startGateway({ port: 0, dataDir, env: {} });
let matches = 0;
try {
  for (const [file, ...columns] of rows) {
    const expected = columns.slice(0, 4).join("/");
    const actual = await countsOf(createClient(gateway), file).catch((error) => error.message);
    if (actual === expected) matches++;
    else console.error(`${file}: declared/loaded/run/passed should be ${expected}, but is ${actual}`);
  }
} finally {
  await gateway.close();
  rmSync(dataDir, { recursive: true, force: true });
}
console.log(`${matches} of ${rows.length} files give RTK's results`);
if (!rows.length || matches < rows.length) process.exitCode = 1;
