import { enableCompileCache } from "node:module";

const [command, ...args] = process.argv.slice(2);

async function main(): Promise<unknown> {
  if (command === "statusline") {
    const { placeIn, printStatusLine } = await import("./statusline/print.ts");
    const place = placeIn(args);
    return place ? printStatusLine(place) : import("./program.ts");
  }
  if (command === "serve") (await import("./heap.ts")).keepHeapSmall();
  enableCompileCache();
  return import("./program.ts");
}

void main();
