import { expect } from "vitest";
import { writeTree } from "../../support/files.js";

const SOURCE = new URL("../../../src/main/library/index.ts", import.meta.url);

export default {
  async "import { compress }"({ folder, shell, text }) {
    writeTree(folder, {
      "example.mjs": text,
      "node_modules/pith/package.json": '{"type":"module","exports":"./index.js"}',
      "node_modules/pith/index.js": `export * from "${SOURCE}";`,
    });
    expect(await shell(`"${process.execPath}" example.mjs`)).toMatch(
      /^Could you explain why `loadCart` is basically so slow today\? [1-9][\d.]+\n$/,
    );
  },
};
