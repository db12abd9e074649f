// Runs every *.bench.js here, or those named, and fails if a figure misses its bound.
import { readdirSync } from "node:fs";

const wanted = process.argv.slice(2);
const names = readdirSync(import.meta.dirname)
  .filter((file) => file.endsWith(".bench.js"))
  .map((file) => file.replace(".bench.js", ""))
  .filter((name) => !wanted.length || wanted.includes(name));
if (!names.length) throw new Error(`No benchmark is named ${wanted.join(" or ")}.`);

for (const name of names) {
  console.log(`\n${name}`);
  const { default: measure } = await import(`./${name}.bench.js`);
  for (const { name: figure, value, unit = "", atMost = Infinity, atLeast = -Infinity } of await measure()) {
    const met = value <= atMost && value >= atLeast;
    const bound = [atMost < Infinity && `at most ${atMost}`, atLeast > -Infinity && `at least ${atLeast}`].filter(
      Boolean,
    );
    const verdict = bound.length ? `  (${bound.join(", ")}${met ? "" : ": MISSED"})` : "";
    console.log(`  ${figure}: ${Number(value.toPrecision(3))} ${unit}${verdict}`);
    if (!met) process.exitCode = 1;
  }
}
