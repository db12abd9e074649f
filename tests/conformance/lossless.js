// Rebuilds every losslessly shortened result in a folder of recorded requests, from what was sent.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { dialectOfBody } from "../../src/main/dialects/dialects.ts";
import { rebuildResults } from "../support/rebuild.js";
import { shortenAll } from "../support/shorten.js";

const folder = process.argv[2];
let [results, faults] = [0, 0];
for (const name of readdirSync(folder).filter((file) => file.endsWith(".json.gz"))) {
  const { request } = JSON.parse(gunzipSync(readFileSync(join(folder, name))));
  const { sent } = shortenAll(dialectOfBody(request).read(request).items, {
    pipeline: [{ engine: "rtk" }, { engine: "balanced" }],
  });
  const rebuilt = rebuildResults(sent);
  results += new Set(rebuilt.map(({ index }) => index)).size;
  for (const { index, original, rebuilt: text } of rebuilt.filter((one) => one.original !== one.rebuilt)) {
    const at = original.split("").findIndex((char, place) => char !== text[place]);
    const near = (all) => JSON.stringify(all.slice(Math.max(at - 60, 0), at + 60));
    console.log(`${name}, item ${index}: ${near(original)} was rebuilt as ${near(text)}`);
    faults++;
  }
}
console.log(`${results - faults} of ${results} shortened results were rebuilt`);
process.exitCode = faults || !results ? 1 : 0;
